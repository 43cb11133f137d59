#include "search/tiles.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace episweep {

Tile Tile::steps(int first, int end) const {
  Tile part = *this;
  part.first_prefix[prefix_size - 1] += first;
  part.run = end - first;
  part.lane_end = lane_end_at(end - 1);
  return part;
}

std::uint64_t Tile::combinations() const {
  const std::int64_t width = std::max(lane_end - lane_begin, 0);
  if (prefix_size == 0) return run * width;
  // The lanes of all steps whose last position is below lane_begin + `offset`.
  const auto count_below = [width](std::int64_t offset) {
    const std::int64_t triangle = std::clamp<std::int64_t>(offset, 0, width);
    return triangle * (triangle - 1) / 2 + std::max<std::int64_t>(offset - width, 0) * width;
  };
  const std::int64_t first = position(0, prefix_size - 1) - lane_begin;
  return count_below(first + run) - count_below(first);
}

TileCursor::TileCursor(int variables, int order, int first_required)
    : variables_(variables),
      first_required_(first_required),
      // Orders 1 and 2 of a small study would otherwise have too few tiles to share between threads.
      max_run_(order > 2 ? kMaxTileRun : std::clamp(variables / 64, 8, kMaxTileRun)),
      anchors_(order > 2 && first_required > 0 ? 1 : 0),
      end_(variables),
      finished_(order > variables) {
  tile_.prefix_size = order - 1;
  if (order == 1) {
    tile_.lane_begin = first_required;
  } else if (order == 2) {
    start_run(std::max(first_required, 1));
  } else {
    start_anchor(std::max(first_required, order - 1));
  }
}

int TileCursor::lanes() const {
  return tile_.prefix_size > 0 ? tile_.position(tile_.run - 1, anchors_) : end_;
}

std::optional<Tile> TileCursor::next() {
  if (finished_) return std::nullopt;
  tile_.lane_end = std::min(lanes(), tile_.lane_begin + (tile_.prefix_size > 0 ? kMaxTileLanes : max_run_));
  const Tile tile = tile_;
  tile_.lane_begin = tile_.lane_end;
  if (tile_.lane_end == lanes()) advance();
  return tile;
}

TileCursor TileCursor::seek_random_tile(std::mt19937& random) const {
  const auto between = [&](int first, int end) {
    return std::uniform_int_distribution(first, end - 1)(random);
  };
  TileCursor cursor = *this;
  if (tile_.prefix_size == 0) {
    cursor.tile_.lane_begin = between(first_required_, variables_);
    return cursor;
  }
  if (anchors_ > 0) cursor.start_anchor(between(std::max(first_required_, tile_.prefix_size), variables_));
  const int lowest = tile_.prefix_size == 1 ? std::max(first_required_, 1) : 1;
  std::set<int> positions;
  while (std::ssize(positions) < tile_.prefix_size - anchors_) positions.insert(between(lowest, cursor.end_));
  std::ranges::copy(positions, cursor.tile_.first_prefix.begin() + anchors_);
  cursor.start_run(*positions.rbegin());
  cursor.tile_.lane_begin = between(0, cursor.lanes()) / kMaxTileLanes * kMaxTileLanes;
  return cursor;
}

void TileCursor::start_anchor(int anchor) {
  auto& prefix = tile_.first_prefix;
  if (anchors_ > 0) prefix[0] = end_ = anchor;
  std::iota(prefix.begin() + anchors_, prefix.begin() + tile_.prefix_size, 1);
  start_run(prefix[tile_.prefix_size - 1]);
}

void TileCursor::start_run(int position) {
  const int remaining = end_ - position;
  const int runs = std::max(1, (remaining + max_run_ - 1) / max_run_);
  tile_.first_prefix[tile_.prefix_size - 1] = position;
  tile_.run = (remaining + runs - 1) / runs;
  tile_.lane_begin = 0;
}

void TileCursor::advance() {
  auto& prefix = tile_.first_prefix;
  const int last = tile_.prefix_size - 1;
  if (last >= 0 && prefix[last] + tile_.run < end_) {
    start_run(prefix[last] + tile_.run);
    return;
  }
  int depth = last - 1;
  while (depth >= anchors_ && prefix[depth] + (last - depth) + 1 >= end_) --depth;
  if (depth >= anchors_) {
    std::iota(prefix.begin() + depth, prefix.begin() + last, prefix[depth] + 1);
    start_run(prefix[last - 1] + 1);
  } else if (anchors_ > 0 && end_ + 1 < variables_) {
    start_anchor(end_ + 1);
  } else {
    finished_ = true;
  }
}

std::optional<std::uint64_t> count_combinations(int variables, int order, int first_required) {
  // Pascal's triangle, row by row, held at a ceiling so that nothing wraps around.
  constexpr std::uint64_t kCeiling = std::uint64_t{1} << 63;
  const auto add = [](std::uint64_t a, std::uint64_t b) { return b >= kCeiling - a ? kCeiling : a + b; };
  std::array<std::uint64_t, kMaxOrder> below = {1};  // ways to choose k of the positions below this one
  std::uint64_t total = 0;
  for (int position = 0; position < variables; ++position) {
    if (position >= first_required) total = add(total, below[order - 1]);
    for (int k = order - 1; k > 0; --k) below[k] = add(below[k], below[k - 1]);
  }
  return total < kCeiling ? std::optional(total) : std::nullopt;
}

}  // namespace episweep
