#pragma once

#include <cstdint>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "search/tiles.hpp"

namespace episweep {

// Listing a prefix's subjects costs about as much as this many lanes.
inline constexpr int kLanesPerStep = 128;

// One shard's tiles, cut to size. Each tile goes to the shard that has least so far, so all get the same mix
// of common and rare variables. A checkpoint counts steps of this stream, so its order is part of that
// format.
class TileStream {
 public:
  TileStream(const TileCursor& cursor, Shard shard);

  // At least one lane of one step, and otherwise no more than `most_combinations`.
  Tile take(std::uint64_t most_combinations);
  void skip(std::uint64_t steps);

  bool empty() const { return !tile_; }
  std::uint64_t steps_taken() const { return steps_taken_; }
  std::uint64_t combinations_taken() const { return combinations_taken_; }

 private:
  using Load = std::pair<std::uint64_t, int>;  // work, shard

  Tile take_steps(int steps);
  void advance(int steps);
  void fetch();

  TileCursor cursor_;
  int shard_;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads_;
  std::optional<Tile> tile_;  // what is left of the current one
  int lanes_taken_ = 0;       // of its first step
  std::uint64_t steps_taken_ = 0;
  std::uint64_t combinations_taken_ = 0;
};

}  // namespace episweep
