#include "schedule/tile_stream.hpp"

#include <algorithm>

namespace episweep {

TileStream::TileStream(const TileCursor& cursor, Shard shard) : cursor_(cursor), shard_(shard.index) {
  for (int index = 1; index <= shard.count; ++index) loads_.emplace(0, index);
  fetch();
}

void TileStream::fetch() {
  while ((tile_ = cursor_.next())) {
    const auto [work, shard] = loads_.top();
    loads_.pop();
    loads_.emplace(
        work + static_cast<std::uint64_t>(tile_->run) * (tile_->lane_end - tile_->lane_begin + kLanesPerStep),
        shard);
    if (shard == shard_) return;
  }
}

Tile TileStream::take_steps(int steps) {
  Tile tile = *tile_;
  tile.run = steps;
  combinations_taken_ += tile.combinations();
  advance(steps);
  return tile;
}

void TileStream::advance(int steps) {
  steps_taken_ += steps;
  tile_->run -= steps;
  if (tile_->run == 0) {
    fetch();
  } else {
    tile_->first_prefix[tile_->prefix_size - 1] += steps;
  }
}

Tile TileStream::take(std::uint64_t most_combinations) {
  const int lanes = tile_->lane_end - tile_->lane_begin;
  if (lanes_taken_ == 0 && std::cmp_greater_equal(most_combinations, lanes)) {
    return take_steps(static_cast<int>(std::min<std::uint64_t>(most_combinations / lanes, tile_->run)));
  }
  // Where the exact scorer is slow, even one step may be too much. It counts as taken with its last slice.
  Tile slice = *tile_;
  slice.run = 1;
  slice.lane_begin += lanes_taken_;
  lanes_taken_ += static_cast<int>(std::clamp<std::uint64_t>(most_combinations, 1, lanes - lanes_taken_));
  slice.lane_end = tile_->lane_begin + lanes_taken_;
  combinations_taken_ += slice.combinations();
  if (lanes_taken_ == lanes) {
    lanes_taken_ = 0;
    advance(1);
  }
  return slice;
}

void TileStream::skip(std::uint64_t steps) {
  while (steps > 0 && tile_)
    steps -= take_steps(static_cast<int>(std::min<std::uint64_t>(steps, tile_->run))).run;
}

}  // namespace episweep
