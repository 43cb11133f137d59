#include "cuda/batch_queue.hpp"

#include <algorithm>
#include <ranges>

namespace episweep::gpu {
namespace {

// Each extends `earlier` and returns true if the result has exactly the combinations of both tiles.
bool join_lanes(Tile& earlier, const Tile& later) {
  if (earlier.lane_end != later.lane_begin || earlier.run != later.run ||
      earlier.first_prefix != later.first_prefix)
    return false;
  earlier.lane_end = later.lane_end;
  return true;
}

bool join_runs(Tile& earlier, const Tile& later) {
  if (later.prefix_size == 0 || later.lane_begin != earlier.lane_begin) return false;
  for (int depth = 0; depth < later.prefix_size; ++depth) {
    if (later.position(0, depth) != earlier.position(earlier.run, depth)) return false;
  }
  const int last_position = earlier.position(earlier.run - 1, earlier.prefix_size - 1);
  if (std::min(later.lane_end, last_position) != std::min(earlier.lane_end, last_position)) return false;
  earlier.run += later.run;
  earlier.lane_end = later.lane_end;
  return true;
}

}  // namespace

BatchQueue::BatchQueue(std::span<const Tile> tiles, int device_count) : device_count_(device_count) {
  for (std::size_t i = 0; i < tiles.size();) {
    Tile tile = tiles[i++];
    while (i < tiles.size() && join_lanes(tile, tiles[i])) ++i;
    const std::uint64_t count = tile.combinations();
    total_count_ += count;
    if (count > 0 && (tiles_.empty() || !join_runs(tiles_.back(), tile))) tiles_.push_back(tile);
  }
  remaining_count_ = total_count_;
}

// What is cut off goes right behind the front.
void BatchQueue::cut_front(int max_lanes, int max_run) {
  Tile front = tiles_.front();
  tiles_.pop_front();
  if (front.run > max_run) {
    tiles_.push_front(front.steps(max_run, front.run));
    front = front.steps(0, max_run);
  }
  if (front.lane_end - front.lane_begin > max_lanes) {
    tiles_.emplace_front(front).lane_begin += max_lanes;
    front.lane_end = front.lane_begin + max_lanes;
  }
  tiles_.push_front(front);
}

// Cuts the run at a multiple of kMaxTileRun positions where it can, which keeps block tiles full.
void BatchQueue::cut_front(std::uint64_t max_combination_count) {
  const Tile& tile = tiles_.front();
  int run = 1;
  if (tile.prefix_size > 0) {
    const auto fits = [&](int length) {
      return tile.steps(0, length).combinations() <= max_combination_count;
    };
    const auto lengths = std::views::iota(1, tile.run + 1);
    const auto max_run = static_cast<int>(std::ranges::partition_point(lengths, fits) - lengths.begin());
    const int first = tile.position(0, tile.prefix_size - 1);
    const int first_boundary = kMaxTileRun - first % kMaxTileRun;
    if (max_run >= first_boundary) return cut_front(tile.lane_end, max_run - (first + max_run) % kMaxTileRun);
    run =
        static_cast<int>(std::min<std::uint64_t>(std::min(first_boundary, tile.run), max_combination_count));
  }
  cut_front(static_cast<int>(std::min<std::uint64_t>(max_combination_count / run, tile.lane_end)), run);
}

Batch BatchQueue::take(const BatchLimits& limits) {
  constexpr std::uint64_t kMinSharedCount = 1 << 16;
  const std::scoped_lock lock(mutex_);
  const std::uint64_t fair_count = std::max(remaining_count_ / 2, total_count_ / 16) / device_count_;
  const std::uint64_t max_count = std::min(limits.combination_count, std::max(fair_count, kMinSharedCount));
  Batch batch;
  for (; !tiles_.empty(); tiles_.pop_front()) {
    cut_front(limits.tile_side, limits.tile_side);
    if (batch.combination_count + tiles_.front().combinations() > max_count) {
      if (!batch.tiles.empty()) break;
      cut_front(max_count);
    }
    const Tile& tile = tiles_.front();
    if (tile.combinations() == 0) continue;
    if (limits.window_size > 0) {
      Window wider = batch.window;
      wider.add(tile);
      if (wider.size() > limits.window_size && !batch.tiles.empty()) break;
      batch.window = wider;
    }
    batch.combination_count += tile.combinations();
    batch.tiles.push_back(tile);
  }
  remaining_count_ -= batch.combination_count;
  return batch;
}

void BatchQueue::put_back(const Batch& batch) {
  const std::scoped_lock lock(mutex_);
  tiles_.insert(tiles_.begin(), batch.tiles.begin(), batch.tiles.end());
  remaining_count_ += batch.combination_count;
}

void BatchQueue::clear() {
  const std::scoped_lock lock(mutex_);
  tiles_.clear();
}

}  // namespace episweep::gpu
