#pragma once

#include <span>

#include "cuda/device_genotypes.cuh"
#include "kernels/work_items.cuh"

namespace episweep::gpu {

// A batch, numbered as its window numbers the positions.
struct DeviceBatch {
  const DeviceGenotypes& genotypes;
  std::span<const Tile> tiles;
  kernels::WorkItems items;
  kernels::CandidateQueue queue;
};

// Launches one kind of screen for one pipeline.
class DeviceScreen {
 public:
  virtual ~DeviceScreen() = default;

  // Appends the batch's combinations that may reach a cutoff to its queue, once each.
  virtual void screen(const DeviceBatch& batch, std::span<const double> cutoffs, Stream& stream) = 0;
  // The most lanes, and the longest run, that it has the memory for.
  virtual int get_max_tile_side() const { return 1 << 20; }
};

inline void queue_unscreened(const DeviceBatch& batch, const std::int32_t* lost_scale, Stream& stream) {
  stream.launch("list combinations", kernels::queue_unscreened, stream.shape_for_warps(batch.items.count),
                batch.items, lost_scale, batch.queue);
}

class NoScreen final : public DeviceScreen {
 public:
  void screen(const DeviceBatch& batch, std::span<const double> /*cutoffs*/, Stream& stream) override {
    queue_unscreened(batch, nullptr, stream);
  }
};

}  // namespace episweep::gpu
