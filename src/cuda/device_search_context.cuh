#pragma once

#include <optional>

#include "cuda/popcount_launcher.cuh"
#include "cuda/tensor/tensor_launcher.cuh"

namespace episweep::gpu {

inline void set_device(const DeviceInfo& device) { check(cudaSetDevice(device.index), "start"); }

// What one device's pipelines share, for one order: the subjects and, if they fit, all the genotypes. The
// device must be the current one.
class DeviceSearchContext {
 public:
  // `weights` is null if nothing is screened. The device must have the instructions of `screen`.
  DeviceSearchContext(DeviceInfo info, const Problem& searched, int order, const ScreenWeights* weights,
                      GpuScreen screen)
      : device(std::move(info)),
        budget(device.free_bytes),
        problem(searched),
        max_cells(problem.max_cells(order)),
        weights_(weights),
        screen_(screen),
        stream_(device.multiprocessor_count),
        study_(problem, stream_) {
    if (weights != nullptr && screen == GpuScreen::popcount)
      slots_.emplace(problem.study(), *weights, stream_);
    if (weights != nullptr && screen != GpuScreen::popcount)
      segments_.emplace(problem, order, *weights, screen, stream_);
    DeviceGenotypes genotypes = make_genotypes();
    const std::size_t fitting = budget.genotypes / genotypes.bytes_per_variable();
    if (std::cmp_greater_equal(fitting, problem.size())) {
      Window all;
      all.add(0, problem.size());
      resident_.emplace(std::move(genotypes)).load(all, stream_);
    } else {
      window_size = std::max(order, static_cast<int>(fitting / kPipelinesPerDevice));
    }
    stream_.wait();
  }

  const Study& study() const { return study_.view(); }
  // Null where pipelines load a window for each batch.
  const DeviceGenotypes* resident() const { return resident_ ? &*resident_ : nullptr; }
  DeviceGenotypes make_genotypes() const {
    return {problem, weights_, slots_ ? &*slots_ : nullptr, segments_ ? &*segments_ : nullptr};
  }

  std::unique_ptr<DeviceScreen> make_screen() const {
    if (slots_) return std::make_unique<PopcountLauncher>(study(), *slots_, budget.screen);
    if (!segments_) return std::make_unique<NoScreen>();
    return (segments_->spec.is_for_large_cohorts ? make_large_cohort_launcher : make_small_cohort_launcher)(
        device, *segments_, budget.screen);
  }

  std::string describe() const {
    const std::string screen(weights_ != nullptr ? get_spec(screen_).name : "no");
    return device.name + " (" + screen + " screen" + (resident_ ? ")" : ", genotypes streamed)");
  }

  const DeviceInfo device;
  const MemoryBudget budget;
  const Problem& problem;
  const std::size_t max_cells;
  int window_size = 0;

 private:
  const ScreenWeights* weights_;
  GpuScreen screen_;
  Stream stream_;
  DeviceStudy study_;
  std::optional<DeviceSlots> slots_;
  std::optional<DeviceSegments> segments_;
  std::optional<DeviceGenotypes> resident_;
};

}  // namespace episweep::gpu
