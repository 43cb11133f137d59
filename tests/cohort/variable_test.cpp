#include "cohort/variable.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "cohort/describe.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using States = std::vector<std::uint8_t>;

TEST(Variable, DropsUnusedLevelsAndCountsTheRest) {
  const Variable variable("v", {"a", "b", "c", "d"}, States{3, 1, 200, 3, 4});
  EXPECT_THAT(variable.level_names(), ElementsAre("b", "d"));
  EXPECT_EQ(calls_of(variable), "d b - d -");
  EXPECT_EQ(variable.states(), 3);
  EXPECT_EQ(variable.missing(), 2);
  EXPECT_EQ(variable.commonest_level(), 1);
}

TEST(Variable, TheCommonestLevelIsTheFirstOnATieAndNeverMissing) {
  EXPECT_EQ(Variable("v", {"a", "b", "c"}, States{2, 2, 1, 1, 0, 3, 3, 3}).commonest_level(), 1);
}

TEST(Variable, MayHaveOneLevelOrNone) {
  EXPECT_EQ(calls_of(Variable("v", {"a", "b"}, States{1, 1})), "b b");
  const Variable untyped("v", {"a"}, States{1, 1});
  EXPECT_EQ(untyped.levels(), 0);
  EXPECT_EQ(untyped.missing(), 2);
}

TEST(Variable, AVariantWithMissingCallsTakesTwoPlanes) {
  EXPECT_THAT(Variable("v", {"0", "1", "2"}, States{0, 1, 2, 3}).bits(), ElementsAre(0b1010, 0b1100));
}

TEST(Variable, UnpacksAndSelectsAtEveryWordBoundary) {
  std::mt19937 random(1);
  for (const int levels : {2, 3, 4, 16}) {
    for (const int subjects : {17, 63, 64, 65, 128, 241, 1000}) {
      States states(subjects);
      for (int i = 0; i < subjects; ++i) states[i] = i <= levels ? i : random() % (levels + 1);
      const Variable variable("v", std::vector<std::string>(levels), states);
      States unpacked(subjects);
      variable.unpack(unpacked);
      EXPECT_EQ(unpacked, states);

      for (int state = 0; state <= levels; ++state) {
        std::vector<std::uint64_t> expected(variable.words());
        for (int i = 0; i < subjects; ++i) expected[i / 64] |= std::uint64_t{states[i] == state} << (i % 64);
        std::vector<std::uint64_t> selected(variable.words());
        variable.select(state, selected);
        EXPECT_EQ(selected, expected);
        EXPECT_EQ(variable.count(state), std::ranges::count(states, state));
      }
    }
  }
}

}  // namespace
}  // namespace episweep::test
