#pragma once

#include "cuda/device_screen.cuh"
#include "kernels/popcount_screen.cuh"
#include "screen/cutoffs.hpp"

namespace episweep::gpu {

// The screen for any device and any shape.
class PopcountLauncher final : public DeviceScreen {
 public:
  PopcountLauncher(const Study& study, const DeviceSlots& slots, std::size_t budget)
      : study_(study), slots_(slots), budget_(budget) {
    with_screen_shape(slots.weights,
                      [&]<BoundKind kKind, int kPlanes>() { choose_kernel<kKind, kPlanes>(); });
  }

  void screen(const DeviceBatch& batch, std::span<const double> cutoffs, Stream& stream) override {
    std::vector<float> lowered(cutoffs.size());
    screen_cutoffs(cutoffs, lowered);
    LaunchShape shape = stream.shape_for_warps(batch.items.count);
    const std::size_t block_bytes = block_words_ * sizeof(std::uint32_t);
    if (block_bytes <= kDefaultSharedBytes) {
      shape.shared_bytes = block_bytes;
    } else {
      shape.blocks = static_cast<int>(std::clamp<std::size_t>(budget_ / block_bytes, 1, shape.blocks));
      overflow_memory_.reserve(block_words_ * shape.blocks);
    }
    const kernels::ScreenInput input{.strata = batch.genotypes.strata(),
                                     .genotypes = batch.genotypes.view(),
                                     .constants = slots_.constants,
                                     .everyone = slots_.everyone,
                                     .lost_scale = batch.genotypes.lost_scale(),
                                     .cutoffs = stream.upload(lowered, cutoffs_),
                                     .overflow_memory = overflow_memory_.data(),
                                     .folds = study_.folds,
                                     .repeats = study_.repeats,
                                     .has_missing_plane = slots_.weights.third_plane == ThirdPlane::missing};
    stream.launch("screen combinations", kernel_, shape, input, batch.items, batch.queue);
  }

 private:
  template <BoundKind kKind, int kPlanes>
  void choose_kernel() {
    kernel_ = kernels::popcount_screen<kKind, kPlanes>;
    block_words_ = std::size_t{kWarpsPerBlock} * kernels::kWarpSize * study_.folds *
                   kernels::PopcountScreen<kKind, kPlanes>::kWordsPerFold;
  }

  const Study& study_;
  const DeviceSlots& slots_;
  std::size_t budget_;
  void (*kernel_)(kernels::ScreenInput, kernels::WorkItems, kernels::CandidateQueue) = nullptr;
  std::size_t block_words_ = 0;
  Buffer<float> cutoffs_;
  Buffer<std::uint32_t> overflow_memory_;
};

}  // namespace episweep::gpu
