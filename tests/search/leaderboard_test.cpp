#include "search/leaderboard.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace episweep {
namespace {

Combination only(int variable) {
  Combination combination;
  combination.insert(variable);
  return combination;
}

TEST(Leaderboard, TiesGoToTheFirstInInputOrderHoweverTheyAreOffered) {
  const std::vector<std::vector<double>> scores = {{1, 3}, {4, 1}, {4, 2}, {3, 1}, {0, 3}};
  std::vector<int> order = {0, 1, 2, 3, 4};
  do {
    Leaderboard leaderboard(2, 3);
    for (const int variable : order) leaderboard.offer(only(variable), scores[variable]);
    using Entry = Leaderboard::Entry;
    ASSERT_THAT(leaderboard.winners(), testing::ElementsAre(Entry{4, only(1)}, Entry{3, only(0)}));
    ASSERT_THAT(leaderboard.top(),
                testing::ElementsAre(Entry{3, only(2)}, Entry{2.5, only(1)}, Entry{2, only(0)}));
    ASSERT_THAT(leaderboard.cutoffs(), testing::ElementsAre(4, 3, 2));
  } while (std::ranges::next_permutation(order).found);
}

TEST(Leaderboard, HasNoTopCutoffUntilTheListIsFull) {
  Leaderboard leaderboard(1, 2);
  leaderboard.offer(only(0), std::vector{5.0});
  EXPECT_THAT(leaderboard.cutoffs(), testing::ElementsAre(5, -std::numeric_limits<double>::infinity()));
}

}  // namespace
}  // namespace episweep
