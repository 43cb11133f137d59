#pragma once

#include "cuda/device_info.hpp"
#include "cuda/device_screen.cuh"
#include "kernels/tensor/pair_table.cuh"

namespace episweep::gpu {

// Calls `action.template operator()<Policy>()`.
template <typename Action>
void with_policy(const TensorWeights& weights, Action action) {
  with_bound_kind(weights.kind, [&]<BoundKind kKind>() {
    if constexpr (kKind != BoundKind::any_split_t && kKind != BoundKind::log_rank) {
      if (weights.third_plane == ThirdPlane::none)
        return action.template operator()<kernels::Policy<kKind, ThirdPlane::none>>();
      if (weights.third_plane == ThirdPlane::level)
        return action.template operator()<kernels::Policy<kKind, ThirdPlane::level>>();
      action.template operator()<kernels::Policy<kKind, ThirdPlane::missing>>();
    }
  });
}

inline kernels::GroupRange get_groups(int begin, int end) {
  return {begin / kernels::kGroupSize,
          kernels::divide_rounding_up(end, kernels::kGroupSize) - begin / kernels::kGroupSize};
}

// A tile as a matrix product.
struct MatrixTile {
  std::int32_t index;                 // in the batch
  std::array<Selector, 2> selectors;  // outer, inner
  kernels::GroupRange rows;
  kernels::GroupRange lanes;

  std::array<std::int32_t, 2> get_positions() const { return {selectors[0].position, selectors[1].position}; }
};

// What the launchers of both tensor-core screens do for a batch.
class TensorLauncher : public DeviceScreen {
 public:
  void screen(const DeviceBatch& batch, std::span<const double> cutoffs, Stream& stream) final {
    const DeviceGenotypes& genotypes = batch.genotypes;
    if (genotypes.has_unscreened()) queue_unscreened(batch, genotypes.lost_scale(), stream);
    std::vector<MatrixTile> tiles;
    for (std::int32_t index = 0; index < std::ssize(batch.tiles); ++index) {
      const Tile& tile = batch.tiles[index];
      const int last = tile.prefix_size - 1;
      const auto get_selector = [&](int depth) {
        return depth < 0 ? Selector{} : genotypes.selectors()[tile.first_prefix[depth]];
      };
      const MatrixTile matrix{index,
                              {get_selector(last - 2), get_selector(last - 1)},
                              get_groups(tile.first_prefix[last], tile.first_prefix[last] + tile.run),
                              get_groups(tile.lane_begin, tile.lane_end)};
      if (matrix.selectors[0].is_screened && matrix.selectors[1].is_screened) tiles.push_back(matrix);
    }
    const kernels::ScreenOutput output{
        .tiles = batch.items.tiles,
        .lost_scale = genotypes.lost_scale(),
        .position_count = genotypes.view().size,
        .lost_unit = segments_.weights.lost_unit,
        .limits = stream.upload(segments_.weights.compute_split_limits(cutoffs), limits_),
        .split_count = segments_.study.splits(),
        .queue = batch.queue};
    screen_tiles(tiles, genotypes.get_tensor_genotypes(), output, stream);
  }

 protected:
  TensorLauncher(const DeviceInfo& device, const DeviceSegments& segments, std::size_t budget)
      : device_(device), segments_(segments), budget_(budget) {}

  virtual void screen_tiles(std::span<const MatrixTile> tiles, const TensorGenotypes& genotypes,
                            const kernels::ScreenOutput& output, Stream& stream) = 0;

  // Of a variable that is screened.
  int get_max_levels() const { return segments_.weights.third_plane == ThirdPlane::level ? 4 : 3; }

  const DeviceInfo& device_;
  const DeviceSegments& segments_;
  std::size_t budget_;

 private:
  Buffer<kernels::SplitLimit> limits_;
};

// `budget` is in bytes of device memory.
std::unique_ptr<DeviceScreen> make_small_cohort_launcher(const DeviceInfo& device,
                                                         const DeviceSegments& segments, std::size_t budget);
std::unique_ptr<DeviceScreen> make_large_cohort_launcher(const DeviceInfo& device,
                                                         const DeviceSegments& segments, std::size_t budget);

}  // namespace episweep::gpu
