#include "cuda/batch_queue.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace episweep::gpu {
namespace {

std::vector<Tile> list_tiles(int variable_count, int order, int first_required) {
  std::vector<Tile> tiles;
  for (TileCursor cursor(variable_count, order, first_required); const auto tile = cursor.next();)
    tiles.push_back(*tile);
  return tiles;
}

std::vector<Combination> list_combinations(std::span<const Tile> tiles, int variable_count) {
  std::vector<std::int32_t> identity(variable_count);
  std::ranges::iota(identity, 0);
  std::vector<Combination> combinations;
  for (const Tile& tile : tiles) {
    for (int step = 0; step < tile.run; ++step) {
      for (int lane = tile.lane_begin; lane < tile.lane_end_at(step); ++lane)
        combinations.push_back(combination_at(tile, step, lane, identity.data()));
    }
  }
  std::ranges::sort(combinations);
  return combinations;
}

TEST(BatchQueue, BatchesHoldEachCombinationOnceWithinTheirLimits) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const int order = 1 + trial % 4;
    const int variable_count = std::array{300, 300, 75, 20}[order - 1];
    std::vector<Tile> tiles = list_tiles(variable_count, order, trial % 3 == 0 ? variable_count - 3 : 0);
    // As a shard's tiles do, these have gaps.
    std::erase_if(tiles, [&](const Tile&) { return trial % 5 == 0 && random() % 3 == 0; });
    BatchQueue queue(tiles, 1);
    std::vector<Tile> taken;
    while (true) {
      const BatchLimits limits{1 + random() % (1U << random() % 14), 1 + static_cast<int>(random() % 200), 0};
      const Batch batch = queue.take(limits);
      if (batch.tiles.empty()) break;
      ASSERT_EQ(batch.combination_count, list_combinations(batch.tiles, variable_count).size());
      ASSERT_LE(batch.combination_count, limits.combination_count);
      for (const Tile& tile : batch.tiles)
        ASSERT_LE(std::max(tile.run, tile.lane_end - tile.lane_begin), limits.tile_side);
      if (random() % 8 == 0) {
        queue.put_back(batch);
      } else {
        taken.append_range(batch.tiles);
      }
    }
    EXPECT_TRUE(list_combinations(taken, variable_count) == list_combinations(tiles, variable_count))
        << "trial " << trial;
  }
}

TEST(BatchQueue, JoinsAllPairsIntoOneMatrix) {
  constexpr int kVariableCount = 3 * kMaxTileLanes;
  BatchQueue queue(list_tiles(kVariableCount, 2, 0), 1);
  const Batch batch = queue.take({UINT64_MAX, kVariableCount, 0});
  ASSERT_EQ(batch.tiles.size(), 1);
  EXPECT_GT(batch.tiles[0].run, 2 * kMaxTileLanes);
}

}  // namespace
}  // namespace episweep::gpu
