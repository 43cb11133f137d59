#pragma once

#include "kernels/tensor/pair_table.cuh"
#include "kernels/tensor/subject_lists.cuh"
#include "ptx.cuh"

// What the small-cohort screen needs for each cell of a prefix: a mask of its subjects, and the margins.
namespace episweep::kernels {

// A Value holds one cell of kWidth pairs with adjacent lanes.
template <typename Policy>
struct SmallCohortTypes {
  static constexpr int kWidth = Policy::kAllowsRounding ? 2 : 1;
  using Number = std::conditional_t<Policy::kAllowsRounding, __half2, float>;
  using Value = std::conditional_t<Policy::kAllowsRounding, __half2, ExactSums<Policy::kChannelCount>>;
  // Of kWidth positions in one split. With missing calls, their share of `lost` replaces the margins.
  using Record = std::conditional_t<needs_margins(Policy::kThirdPlane), Margins<Value>, Number>;
  static constexpr int kGroupRecords = kGroupSize / kWidth;
};

// One tile of a batch. Its prefix has at most 16 cells.
struct MaskedTile {
  std::int32_t tile_index;
  std::array<std::int32_t, 2> positions;  // as in PrefixCell
  std::int32_t inner_levels;
  std::int32_t cell_count;
  GroupRange rows;
  GroupRange lanes;
  std::int32_t first_cell;   // among those of the launch, as are the rest
  std::int32_t first_group;  // counting rows, then lanes
  std::int32_t first_block_tile;
  std::int64_t first_margin_group;

  // Margins are stored by [cell][split][group].
  __device__ std::int64_t get_margin_group(int cell, int split, int split_count) const {
    return first_margin_group + std::int64_t{cell * split_count + split} * (rows.count + lanes.count);
  }
};

// Segments are ordered by [set][channel]. Set 0 has every subject, and set 1 + i those that split i holds
// out.
struct SmallCohortInput {
  SlotLayout layout;
  int step_count;
  const std::uint32_t* panels;  // [step][panel]
  int panel_count;
  const MaskedTile* tiles;
  int tile_count;
  int cell_count;
  int group_count;
  int block_tile_count;
  uint2* masks;  // [cell][step][t]: words t and t + 4, as in a fragment
  void* records;
  ScreenOutput output;
};

// A warp takes one cell.
static __global__ void build_masks(SmallCohortInput input) {
  for (auto index = static_cast<int>(warp_in_grid()); index < input.cell_count;
       index += static_cast<int>(warps_in_grid())) {
    const MaskedTile& tile = input.tiles[find_last_start(index, input.tile_count,
                                                         [&](int i) { return input.tiles[i].first_cell; })];
    const int cell_index = index - tile.first_cell;
    const PrefixCell cell{tile.positions, {cell_index / tile.inner_levels, cell_index % tile.inner_levels}};
    for (int i = lane_in_warp(); i < 4 * input.step_count; i += kWarpSize) {
      const int word = i / 4 * kStepWords + i % 4;
      input.masks[std::int64_t{index} * 4 * input.step_count + i] = {cell.select(input.layout, word),
                                                                     cell.select(input.layout, word + 4)};
    }
  }
}

// One warp's products of a tile's masks, as rows, with the planes of one group.
template <typename Policy>
class MarginCounter {
  using Types = SmallCohortTypes<Policy>;
  static constexpr int kPlanes = get_plane_count(Policy::kThirdPlane);
  static constexpr int kChannels = Policy::kChannelCount;
  using Sums =
      std::array<std::array<Fragment, kPlanes + 1>, kChannels>;  // [channel][all subjects, then planes]

 public:
  __device__ MarginCounter(const SmallCohortInput& input, const MaskedTile& tile, int group)
      : input_(input), tile_(tile), group_(group) {}

  __device__ void write(typename Types::Record* records) const {
    const Sums total = sum_set(0);
    for (int split = 0; split < input_.output.split_count; ++split) {
      const Sums held_out = sum_set(1 + split);
      unrolled<2>([&](int half) {
        const int cell = lane_in_warp() / 4 + 8 * half;
        if (cell >= tile_.cell_count) return;
        std::array<Margins<ExactSums<kChannels>>, 2> margins{};
        unrolled<2 * kChannels>([&](int i) {
          const int channel = i / 2;
          auto& levels = margins[i % 2].levels;
          unrolled<kPlanes + 1>([&](int level) {
            const std::uint32_t sum =
                total[channel][level][2 * half + i % 2] - held_out[channel][level][2 * half + i % 2];
            levels[level].channels[channel] = sum;
            if (level > 0) levels[0].channels[channel] -= sum;
          });
        });
        store(records + tile_.get_margin_group(cell, split, input_.output.split_count) * Types::kGroupRecords,
              margins);
      });
    }
  }

 private:
  __device__ Sums sum_set(int set) const {
    const int lane = lane_in_warp();
    const auto load_mask = [&](int cell, int step) {
      return cell < tile_.cell_count
                 ? input_.masks[(std::int64_t{tile_.first_cell + cell} * input_.step_count + step) * 4 +
                                lane % 4]
                 : uint2{};
    };
    Sums sums{};
    unrolled<kChannels>([&](int channel) {
      const std::int32_t* first = input_.layout.first_segment + set * kChannels + channel;
      for (const Segment* segment = input_.layout.segments + first[0];
           segment != input_.layout.segments + first[1]; ++segment) {
        std::array<Fragment, kPlanes + 1> counts{};
        for (int step = segment[0].first_step; step < segment[1].first_step; ++step) {
          const uint2 low = load_mask(lane / 4, step);
          const uint2 high = load_mask(lane / 4 + 8, step);
          const Fragment masks = {low.x, high.x, low.y, high.y};
          const std::uint32_t* words =
              input_.panels + (std::int64_t{step} * input_.panel_count + group_ * kPlanes) * kPanelWords +
              lane;
          counts[0] = mma_and_popcount(masks, {~0U, ~0U}, counts[0]);
          unrolled<kPlanes>([&](int plane) {
            counts[plane + 1] =
                mma_and_popcount(masks, {words[plane * kPanelWords], words[plane * kPanelWords + kWarpSize]},
                                 counts[plane + 1]);
          });
        }
        unrolled<4 * (kPlanes + 1)>(
            [&](int i) { sums[channel][i / 4][i % 4] += segment->weight * counts[i / 4][i % 4]; });
      }
    });
    return sums;
  }

  __device__ static void store(typename Types::Record* group,
                               const std::array<Margins<ExactSums<kChannels>>, 2>& margins) {
    if constexpr (Policy::kAllowsRounding) {
      Margins<__half2> record;
      unrolled<4>([&](int level) {
        record.levels[level] = __floats2half2_rn(kHalfUnit * convert_cell(margins[0].levels[level])[0],
                                                 kHalfUnit * convert_cell(margins[1].levels[level])[0]);
      });
      group[lane_in_warp() % 4] = record;
    } else {
      unrolled<2>([&](int i) { group[lane_in_warp() % 4 * 2 + i] = margins[i]; });
    }
  }

  const SmallCohortInput& input_;
  const MaskedTile& tile_;
  int group_;
};

// The rows also carry the prefix's share. Only the records of the last cell are used.
template <typename Policy>
__device__ void write_lost_records(const ScreenOutput& output, const MaskedTile& tile, int group, bool is_row,
                                   typename SmallCohortTypes<Policy>::Record* records) {
  using Types = SmallCohortTypes<Policy>;
  const int index = lane_in_warp() % Types::kGroupRecords;
  const int position = group * kGroupSize + index * Types::kWidth;
  const float shared = is_row ? output.get_lost(tile.positions[0]) + output.get_lost(tile.positions[1]) : 0;
  typename Types::Record record;
  if constexpr (Policy::kAllowsRounding) {
    record = __floats2half2_rn(shared + output.get_lost(position), shared + output.get_lost(position + 1));
  } else {
    record = shared + output.get_lost(position);
  }
  for (int split = lane_in_warp() / Types::kGroupRecords; split < output.split_count;
       split += kWarpSize / Types::kGroupRecords) {
    records[tile.get_margin_group(tile.cell_count - 1, split, output.split_count) * Types::kGroupRecords +
            index] = record;
  }
}

// A warp takes one group of one tile.
template <typename Policy>
__global__ void write_records(const __grid_constant__ SmallCohortInput input) {
  using Types = SmallCohortTypes<Policy>;
  if constexpr (kIsCompiled<InstructionSet::mma>) {
    for (auto item = static_cast<int>(warp_in_grid()); item < input.group_count;
         item += static_cast<int>(warps_in_grid())) {
      const MaskedTile tile = input.tiles[find_last_start(item, input.tile_count,
                                                          [&](int i) { return input.tiles[i].first_group; })];
      const int index = item - tile.first_group;
      const bool is_row = index < tile.rows.count;
      const int group = is_row ? tile.rows.first + index : tile.lanes.first + index - tile.rows.count;
      auto* records = static_cast<typename Types::Record*>(input.records) + index * Types::kGroupRecords;
      if constexpr (needs_margins(Policy::kThirdPlane)) {
        MarginCounter<Policy>(input, tile, group).write(records);
      } else {
        write_lost_records<Policy>(input.output, tile, group, is_row, records);
      }
    }
  }
}

}  // namespace episweep::kernels
