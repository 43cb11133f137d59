#pragma once

#include "kernels/candidate_queue.cuh"
#include "screen/channels.hpp"
#include "search/tiles.hpp"

namespace episweep::kernels {

// One thread's combination, which may lie beyond its tile's last lane.
struct Placement {
  const Tile* tile;
  int step;
  int lane;

  __device__ bool exists() const { return lane < tile->lane_end_at(step); }

  __device__ bool is_unscreened(const std::int32_t* lost_scale) const {
    bool unscreened = lost_scale[lane] == kUnscreened;
    for (int depth = 0; depth < tile->prefix_size; ++depth) {
      unscreened = unscreened || lost_scale[tile->position(step, depth)] == kUnscreened;
    }
    return unscreened;
  }
};

// A batch of tiles as *items*: one prefix against 32 lanes, a warp's work in the popcount screen.
// Neighbouring items have the same lanes, so a block's warps share them in the cache.
struct WorkItems {
  const Tile* tiles;
  const std::int64_t* first_item_of_tile;
  int tile_count;
  std::int64_t count;

  // Queues each combination for which `passes(placement)` holds.
  template <typename Passes>
  __device__ void queue_if(const CandidateQueue& queue, Passes passes) const {
    for (std::int64_t item = warp_in_grid(); item < count; item += warps_in_grid()) {
      const int index = find_last_start(item, tile_count, [&](int i) { return first_item_of_tile[i]; });
      const Tile& tile = tiles[index];
      const std::int64_t offset = item - first_item_of_tile[index];
      const Placement placement{
          &tile, static_cast<int>(offset % tile.run),
          tile.lane_begin + static_cast<int>(offset / tile.run) * kWarpSize + lane_in_warp()};
      if (placement.exists() && passes(placement)) queue.push({index, placement.step, placement.lane});
    }
  }
};

// Queues the combinations that no screen bounds: all of them if `lost_scale` is null.
static __global__ void queue_unscreened(WorkItems items, const std::int32_t* lost_scale,
                                        CandidateQueue queue) {
  items.queue_if(queue, [&](const Placement& placement) {
    return lost_scale == nullptr || placement.is_unscreened(lost_scale);
  });
}

}  // namespace episweep::kernels
