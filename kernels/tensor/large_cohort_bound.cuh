#pragma once

#include <bit>

#include "kernels/tensor/large_cohort_product.cuh"
#include "kernels/tensor/pair_table.cuh"

// The epilogue for large cohorts. For each level of the outer variant, a tile has a *base* table over all
// those subjects, which it shares with other tiles, and its own table for each of the inner variant's states
// but the modal one. The modal table is what remains of the base.
namespace episweep::kernels {

struct CompactedTile {
  std::int32_t tile_index;
  std::array<std::int32_t, 2> positions;  // as in PrefixCell
  std::int32_t outer_levels;
  std::int32_t counted_states;  // of the inner variant
  std::int32_t counted_levels;  // one fewer if the last state is a missing call
  GroupRange rows;
  GroupRange lanes;
  std::int32_t first_base;     // of [outer level][channel]
  std::int32_t first_product;  // of [outer level][counted state][channel]
  std::int32_t first_item;
};

struct BoundInput {
  const CellProduct* bases;
  const CellProduct* products;
  const CompactedTile* tiles;
  int tile_count;
  int item_count;
  int fold_count;
  ScreenOutput output;
};

inline constexpr int kBoundThreads = 128;
inline constexpr int kBoundPassSplits = 10;  // whose states shared memory holds at one time

// A thread has one lane and kWidth adjacent rows. A warp's *item* is the pairs of two groups, or half of
// them.
template <typename Policy>
struct BoundShape {
  static constexpr int kWidth = Policy::kAllowsRounding ? 2 : 1;
  static constexpr int kGroupPairItems = 2 / kWidth;
  using States = std::array<typename Policy::template State<float>, kWidth>;
  static constexpr int kSharedBytes = kBoundPassSplits * kBoundThreads * sizeof(States);
};

// Reads one thread's training tables of one cell from the products of its channels.
template <typename Policy>
class TrainingTableReader {
  static constexpr int kPlanes = get_plane_count(Policy::kThirdPlane);
  static constexpr int kChannels = Policy::kChannelCount;
  static constexpr int kWidth = BoundShape<Policy>::kWidth;
  static constexpr int kBlockWords = CellProduct::kBlockSums / kWidth;
  static constexpr bool kIsPacked = Policy::kAllowsRounding;
  static constexpr int kCellCount = kPlanes * kPlanes;
  static constexpr int kTotalCount = kCellCount * kWidth;
  // What does not fit in registers is read again, from the cache.
  static constexpr bool kCachesTotals = kPlanes == 2 || kChannels == 1;
  static constexpr bool kCachesPrevious = kPlanes == 2;
  using Sum = std::conditional_t<kIsPacked, float, std::uint32_t>;

 public:
  using Value = std::conditional_t<kIsPacked, float, ExactSums<kChannels>>;
  using Tables = std::array<PairTable<Value, Policy::kThirdPlane>, kWidth>;

  // `word` is the thread's index in a block, and `split` the first to read.
  __device__ void open(const CellProduct* products, int row_group, int lane_group, int word, int split) {
    const CellProduct& product = products[0];
    panel_stride_ = product.rows.count * kPlanes * kBlockWords;
    split_stride_ = std::int64_t{product.lanes.count} * kPlanes * panel_stride_;
    margin_stride_ = product.operands.get_group_count() * kGroupSize;
    const std::int64_t first_word = std::int64_t{lane_group - product.lanes.first} * kPlanes * panel_stride_ +
                                    (row_group - product.rows.first) * kPlanes * kBlockWords + word;
    const int lane_margin =
        product.operands.find_stored_group(0, lane_group) * kGroupSize + word * kWidth / kGroupSize;
    row_margin_offset_ = product.operands.find_stored_group(1, row_group) * kGroupSize +
                         word * kWidth % kGroupSize - lane_margin;
    if constexpr (kIsPacked) unit_ = static_cast<float>(1 << product.get_shift());
    unrolled<kChannels>([&](int channel) {
      running_sums_[channel] = products[channel].running_sums + first_word + split * split_stride_;
      totals_[channel] = products[channel].totals + first_word * kWidth;
      if constexpr (needs_margins(Policy::kThirdPlane)) {
        lane_margins_[channel] = reinterpret_cast<const uint4*>(products[channel].operands.margins) +
                                 split * margin_stride_ + lane_margin;
      }
      if constexpr (kCachesTotals)
        unrolled<kTotalCount>([&](int i) { cached_totals_[channel][i] = load_total(channel, i); });
      if constexpr (kCachesPrevious)
        unrolled<kCellCount>(
            [&](int cell) { previous_[channel][cell] = split > 0 ? load_previous(channel, cell) : 0; });
    });
  }

  // Each packed sum is off by under one unit. It enters four cells, or one cell and the imbalance.
  __device__ float get_rounding_error() const {
    return kIsPacked ? 1.01F * kPlanes * kPlanes * (needs_margins(Policy::kThirdPlane) ? 4 : 2) * unit_ : 0;
  }

  __device__ Tables read_next(bool is_first_fold) {
    Tables tables;
    unrolled<kChannels>([&](int channel) {
      const auto get_sum = [&](Value& value) -> Sum& {
        if constexpr (kIsPacked) {
          return value;
        } else {
          return value.channels[channel];
        }
      };
      unrolled<kCellCount>([&](int cell) {
        std::uint32_t held_out = __ldg(running_sums_[channel] + get_cell_offset(cell));
        if constexpr (kCachesPrevious) {
          const std::uint32_t previous = previous_[channel][cell];
          previous_[channel][cell] = held_out;
          if (!is_first_fold) held_out -= previous;
        } else if (!is_first_fold) {
          held_out -= load_previous(channel, cell);
        }
        unrolled<kWidth>([&](int k) {
          const Sum total = kCachesTotals ? cached_totals_[channel][cell * kWidth + k]
                                          : load_total(channel, cell * kWidth + k);
          get_sum(tables[k].counted[cell / kPlanes][cell % kPlanes]) = subtract_held_out(total, held_out, k);
        });
      });
      running_sums_[channel] += split_stride_;
      if constexpr (needs_margins(Policy::kThirdPlane)) {
        const Margins<Sum> lane = load_margins(lane_margins_[channel]);
        unrolled<kWidth>([&](int k) {
          const Margins<Sum> row = load_margins(lane_margins_[channel] + row_margin_offset_ + k);
          unrolled<kPlanes + 1>([&](int level) {
            get_sum(tables[k].lane.levels[level]) = lane.levels[level];
            get_sum(tables[k].row.levels[level]) = row.levels[level];
          });
        });
        lane_margins_[channel] += margin_stride_;
      }
    });
    return tables;
  }

 private:
  __device__ int get_cell_offset(int cell) const {
    return cell % kPlanes * panel_stride_ + cell / kPlanes * kBlockWords;
  }

  __device__ std::uint32_t load_previous(int channel, int cell) const {
    return __ldg(running_sums_[channel] - split_stride_ + get_cell_offset(cell));
  }

  __device__ static Margins<Sum> load_margins(const uint4* margins) {
    return std::bit_cast<Margins<Sum>>(__ldg(margins));
  }

  __device__ Sum load_total(int channel, int index) const {
    const std::uint32_t total =
        __ldg(totals_[channel] + get_cell_offset(index / kWidth) * kWidth + index % kWidth);
    if constexpr (kIsPacked) {
      return fmaf(unit_, 32768, static_cast<float>(static_cast<std::int32_t>(total)));
    } else {
      return total;
    }
  }

  // A packed sum is biased by 32,768, as its total is, and becomes the fraction bits of a float.
  __device__ Sum subtract_held_out(Sum total, std::uint32_t held_out, int k) const {
    if constexpr (kIsPacked) {
      const float biased =
          __uint_as_float(__byte_perm(held_out + 0x80008000U, 0x4b000000, k == 0 ? 0x7410 : 0x7432)) -
          0x1p23F;
      return fmaf(biased, -unit_, total);
    } else {
      return total - held_out;
    }
  }

  std::array<const std::uint32_t*, kChannels> running_sums_{};
  std::array<const uint4*, kChannels> lane_margins_{};
  std::array<std::array<std::uint32_t, kCellCount>, kChannels> previous_{};
  std::array<const std::uint32_t*, kChannels> totals_{};
  std::array<std::array<Sum, kTotalCount>, kChannels> cached_totals_{};
  std::int64_t split_stride_ = 0;
  int panel_stride_ = 0;
  int margin_stride_ = 0;
  int row_margin_offset_ = 0;
  float unit_ = 0;
};

// Tiles have at most kMaxStates counted states.
template <typename Policy, int kMaxStates>
__device__ void bound_pairs(const BoundInput& input, const CompactedTile& tile, int row_group, int lane_group,
                            int word) {
  using Shape = BoundShape<Policy>;
  using Reader = TrainingTableReader<Policy>;
  const ScreenOutput& output = input.output;
  const int lane = lane_group * kGroupSize + word * Shape::kWidth / kGroupSize;
  const int first_row = row_group * kGroupSize + word * Shape::kWidth % kGroupSize;
  std::array<float, Shape::kWidth> lost{};
  std::array<typename Policy::template Decision<float>, Shape::kWidth> decisions;
  if constexpr (!needs_margins(Policy::kThirdPlane)) {
    const float shared =
        output.get_lost(tile.positions[0]) + output.get_lost(tile.positions[1]) + output.get_lost(lane);
    unrolled<Shape::kWidth>([&](int k) { lost[k] = shared + output.get_lost(first_row + k); });
  }

  for (int first_split = 0; first_split < output.split_count; first_split += kBoundPassSplits) {
    float rounding_error = 0;
    for (int level = 0; level < tile.outer_levels; ++level) {
      std::array<Reader, 1 + kMaxStates> readers;
      readers[0].open(input.bases + tile.first_base + level * Policy::kChannelCount, row_group, lane_group,
                      word, first_split);
      rounding_error += readers[0].get_rounding_error();
      // Without a branch, the loads of all tables are in flight together. A spare reader repeats the base.
      unrolled<kMaxStates>([&](int state) {
        const CellProduct* products = input.products + tile.first_product +
                                      (level * tile.counted_states + state) * Policy::kChannelCount;
        readers[1 + state] = readers[0];
        if (state >= tile.counted_states) return;
        readers[1 + state].open(products, row_group, lane_group, word, first_split);
        rounding_error += 2 * readers[1 + state].get_rounding_error();
      });

      const int end_split = smaller(first_split + kBoundPassSplits, output.split_count);
      for (int split = first_split, fold = first_split % input.fold_count; split < end_split; ++split) {
        const bool is_first_fold = fold == 0;
        if (++fold == input.fold_count) fold = 0;
        const SplitLimit limit = output.limits[split];
        auto& stored = get_shared_pointer<typename Shape::States>(
            0)[(split - first_split) * kBoundThreads + threadIdx.x];
        typename Shape::States states = level > 0 ? stored : typename Shape::States{};
        typename Reader::Tables modal = readers[0].read_next(is_first_fold);
        unrolled<kMaxStates>([&](int state) {
          const typename Reader::Tables tables = readers[1 + state].read_next(is_first_fold);
          unrolled<Shape::kWidth>([&](int k) {
            if (state < tile.counted_states) modal[k] -= tables[k];
            if (state < tile.counted_levels) tables[k].template add_cells<Policy>(states[k], limit);
          });
        });
        unrolled<Shape::kWidth>([&](int k) { modal[k].template add_cells<Policy>(states[k], limit); });
        if (level + 1 < tile.outer_levels) {
          stored = states;
          continue;
        }
        unrolled<Shape::kWidth>([&](int k) {
          if constexpr (Policy::kAllowsRounding) states[k][0] += rounding_error;
          decisions[k].add_split(states[k], limit, lost[k]);
        });
      }
    }
  }
  unrolled<Shape::kWidth>([&](int k) {
    if (decisions[k].compute_excess(output.limits[0]) >= 0) output.push(tile.tile_index, first_row + k, lane);
  });
}

// Without a minimum block count, ptxas spills a few registers to fit one more block.
template <typename Policy, bool kHasPrefix>
__global__ void __launch_bounds__(kBoundThreads, kHasPrefix ? 2 : 4)
    bound_large_cohort(const __grid_constant__ BoundInput input) {
  if constexpr (kIsCompiled<InstructionSet::mma>) {
    constexpr int kItems = BoundShape<Policy>::kGroupPairItems;
    for (auto item = static_cast<int>(warp_in_grid()); item < input.item_count;
         item += static_cast<int>(warps_in_grid())) {
      const CompactedTile tile = input.tiles[find_last_start(
          item, input.tile_count, [&](int i) { return input.tiles[i].first_item; })];
      const int index = item - tile.first_item;
      const int row_group = tile.rows.first + index / kItems % tile.rows.count;
      const int lane_group = tile.lanes.first + index / kItems / tile.rows.count;
      if (lane_group > row_group) continue;
      bound_pairs<Policy, kHasPrefix ? get_plane_count(Policy::kThirdPlane) : 0>(
          input, tile, row_group, lane_group, index % kItems * kWarpSize + lane_in_warp());
    }
  }
}

}  // namespace episweep::kernels
