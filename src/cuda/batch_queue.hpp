#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "cuda/window.hpp"

namespace episweep::gpu {

struct BatchLimits {
  std::uint64_t combination_count;
  int tile_side;    // the most lanes, and the longest run
  int window_size;  // 0 where the whole cohort is on the device
};

struct Batch {
  std::vector<Tile> tiles;
  std::uint64_t combination_count = 0;
  Window window;  // only if its size is limited
};

// The tiles of one sweep, from which all pipelines take batches that fit them.
class BatchQueue {
 public:
  // Joins adjacent tiles, since a larger matrix product has less overhead for each combination.
  BatchQueue(std::span<const Tile> tiles, int device_count);

  // Without tiles once the queue is empty. Batches shrink toward the end, so that devices finish together.
  Batch take(const BatchLimits& limits);
  void put_back(const Batch& batch);
  void clear();

 private:
  void cut_front(int max_lanes, int max_run);
  void cut_front(std::uint64_t max_combination_count);

  std::mutex mutex_;
  std::deque<Tile> tiles_;
  int device_count_;
  std::uint64_t total_count_ = 0;  // of combinations
  std::uint64_t remaining_count_ = 0;
};

}  // namespace episweep::gpu
