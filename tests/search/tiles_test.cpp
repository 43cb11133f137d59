#include "search/tiles.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/naive_mdr.hpp"

namespace episweep {
namespace {

using Positions = std::vector<std::vector<int>>;

void append(const Tile& tile, int variables, Positions& found) {
  std::vector<int> identity(variables);
  std::iota(identity.begin(), identity.end(), 0);
  for (int step = 0; step < tile.run; ++step) {
    for (int lane = tile.lane_begin; lane < tile.lane_end_at(step); ++lane) {
      const Combination combination = combination_at(tile, step, lane, identity.data());
      found.emplace_back(combination.begin(), combination.end());
    }
  }
}

void expect_each_combination_once(int variables, int order, int first_required) {
  SCOPED_TRACE(testing::Message() << variables << " variables, order " << order << ", from "
                                  << first_required);
  Positions expected = test::naive::combinations(variables, order);
  std::erase_if(expected, [&](const auto& combination) { return combination.back() < first_required; });
  Positions found;
  TileCursor cursor(variables, order, first_required);
  while (const auto tile = cursor.next()) append(*tile, variables, found);
  std::ranges::sort(found);
  EXPECT_TRUE(found == expected);
  EXPECT_EQ(count_combinations(variables, order, first_required), expected.size());

  std::mt19937 random(1);
  Positions sampled;
  for (int i = 0; i < 5 && !expected.empty(); ++i)
    append(TileCursor(variables, order, first_required).seek_random_tile(random).next().value(), variables,
           sampled);
  for (const auto& combination : sampled) EXPECT_TRUE(std::ranges::binary_search(expected, combination));
}

TEST(Tiles, HoldEachCombinationOnce) {
  for (int variables = 1; variables <= 11; ++variables) {
    for (int order = 1; order <= kMaxOrder; ++order) {
      for (int first_required = 0; first_required < variables; ++first_required) {
        expect_each_combination_once(variables, order, first_required);
      }
    }
  }
  expect_each_combination_once(kMaxTileRun + 5, 3, 0);
  expect_each_combination_once(kMaxTileRun + 5, 3, kMaxTileRun + 2);
}

TEST(Tiles, CoverPairsBeyondOneTilesLanes) {
  constexpr int kVariables = 2 * kMaxTileLanes + 30;
  std::vector<int> lanes_done(kVariables);
  TileCursor cursor(kVariables, 2);
  while (const auto tile = cursor.next()) {
    for (int step = 0; step < tile->run; ++step) {
      if (tile->lane_end_at(step) == tile->lane_begin) continue;
      ASSERT_EQ(std::exchange(lanes_done[tile->position(step, 0)], tile->lane_end_at(step)),
                tile->lane_begin);
    }
  }
  for (int position = 0; position < kVariables; ++position) ASSERT_EQ(lanes_done[position], position);
}

TEST(Tiles, CountsStopAtTheIndexLimit) {
  EXPECT_EQ(count_combinations(100'000, 4), 4'166'416'671'249'975'000U);
  EXPECT_EQ(count_combinations(130'000, 4), std::nullopt);
  EXPECT_EQ(count_combinations(1'000'000, kMaxOrder), std::nullopt);
  EXPECT_EQ(count_combinations(1'000'001, 4, 1'000'000), 166'666'166'667'000'000U);
}

}  // namespace
}  // namespace episweep
