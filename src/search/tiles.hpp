#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <span>

#include "search/combination.hpp"

namespace episweep {

// The unit of work. It names variables by *position* (see Problem). A combination is one *lane* and a
// *prefix* of order - 1 later positions. A tile crosses a range of lanes with a run of prefixes that differ
// only in their last position.
struct Tile {
  std::array<std::int32_t, kMaxOrder - 1> first_prefix{};
  std::int32_t prefix_size = 0;
  std::int32_t run = 1;
  std::int32_t lane_begin = 0;
  std::int32_t lane_end = 0;

  EPISWEEP_HD int position(int step, int depth) const {
    return first_prefix[depth] + (depth == prefix_size - 1 ? step : 0);
  }

  // Lanes stay below the whole prefix, so a run that starts among the lanes gains one with each step.
  EPISWEEP_HD int lane_end_at(int step) const {
    const int last = prefix_size > 0 ? position(step, prefix_size - 1) : lane_end;
    const int end = last < lane_end ? last : lane_end;
    return end > lane_begin ? end : lane_begin;
  }

  // The prefix without its last position.
  std::span<const std::int32_t> parent() const { return std::span(first_prefix).first(prefix_size - 1); }
  // The part of the run from step `first` up to `end`.
  Tile steps(int first, int end) const;
  std::uint64_t combinations() const;
};

EPISWEEP_HD inline Combination combination_at(const Tile& tile, int step, int lane,
                                              const std::int32_t* variable_at) {
  Combination combination;
  combination.insert(variable_at[lane]);
  for (int depth = 0; depth < tile.prefix_size; ++depth) {
    combination.insert(variable_at[tile.position(step, depth)]);
  }
  return combination;
}

inline constexpr int kMaxTileRun = 64;
inline constexpr int kMaxTileLanes = 5120;  // whole panels of 256 or 160 lanes

// Walks through tiles that hold each combination once, in an order that depends on nothing but the
// arguments. With `first_required`, it keeps to combinations that hold a position from there on.
//
// Prefixes ascend. The exception is a required position above order 2, which comes first, as the *anchor* of
// all combinations of the positions below it; that keeps the runs long.
class TileCursor {
 public:
  TileCursor(int variables, int order, int first_required = 0);

  std::optional<Tile> next();
  // A cursor whose next tile is like those of the walk, at a random prefix.
  TileCursor seek_random_tile(std::mt19937& random) const;

 private:
  void start_anchor(int anchor);
  void start_run(int position);
  void advance();
  int lanes() const;

  int variables_;
  int first_required_;
  int max_run_;
  int anchors_;  // 0 or 1
  int end_;      // of the positions that ascend
  Tile tile_;
  bool finished_;
};

// How many combinations that walk holds, or nothing if the number needs more than 63 bits.
std::optional<std::uint64_t> count_combinations(int variables, int order, int first_required = 0);

}  // namespace episweep
