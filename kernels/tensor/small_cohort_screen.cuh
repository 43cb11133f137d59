#pragma once

#include "kernels/tensor/panel_product.cuh"
#include "kernels/tensor/small_cohort_shape.cuh"

// The screen for cohorts whose epilogue costs as much as counting. An order-k table is one pair table for
// each cell of the prefix, which a mask selects. A thread owns its pairs through all splits: it counts their
// total table, then subtracts each held-out fold, so no table leaves the registers.
namespace episweep::kernels {

// One warp's view of a block: the producer's or a consumer's. Both visit the stages in the same order.
template <typename Policy, InstructionSet kInstructions>
class SmallCohortWarp {
  using Shape = SmallCohortShape<Policy, kInstructions>;
  using Number = typename Shape::Number;
  using Value = typename Shape::Value;
  using Record = typename Shape::Record;
  static constexpr int kPlanes = Shape::kPlanes;
  static constexpr int kChannels = Policy::kChannelCount;
  static constexpr int kPanels = Shape::kLaneGroups * kPlanes;
  static constexpr int kCountCount = 4 * kPlanes * kPanels;
  static constexpr int kRowsPerEvaluation =
      Shape::kWidth;  // the states of both rows may not fit in registers
  // Both are indexed by [row plane][lane group][lane plane][row][lane], with kWidth lanes to a Value.
  using Counts = std::array<std::array<Fragment, kPanels>, kPlanes>;
  using Tables = std::array<Value, kCountCount / Shape::kWidth>;
  using ExactTables = std::array<ExactSums<kChannels>, kCountCount>;
  using Decisions = std::array<std::array<typename Policy::template Decision<Number>, Shape::kRowValues>, 2>;

 public:
  __device__ SmallCohortWarp(const SmallCohortInput& input, const SmallCohortMemory& memory)
      : input_(input),
        memory_(memory),
        records_(0, Shape::kRecordStages),
        operands_(Shape::kRecordRingBytes, memory.stage_count) {}

  __device__ void initialize() const {
    records_.initialize(Shape::Warps::kConsumerWarps);
    operands_.initialize(Shape::Warps::kConsumerWarps);
  }

  __device__ void produce() {
    for_each_block_tile([&](const MaskedTile& tile, int row_group, int lane_group) {
      const std::uint32_t* rows =
          input_.panels + std::int64_t{tile.rows.first + row_group} * kPlanes * kPanelWords;
      const int lane_offset = (tile.lanes.first + lane_group - tile.rows.first - row_group) * kPlanes;
      for_each_table(tile.cell_count, [&](int cell, int first_split, int end_split) {
        const auto copy_set = [&](int set) {
          const int end = get_first_step(set + 1);
          EPISWEEP_KEEP_LOOP
          for (int step = get_first_step(set); step < end; ++step) {
            const std::uint32_t* step_rows = rows + std::int64_t{step} * input_.panel_count * kPanelWords;
            operands_.produce(std::array<RingCopy, 3>{
                {{step_rows, Shape::kRowBytes},
                 {step_rows + std::int64_t{lane_offset} * kPanelWords, Shape::kLaneBytes},
                 {input_.masks + (std::int64_t{tile.first_cell + cell} * input_.step_count + step) * 4,
                  Shape::kMaskBytes}}});
          }
        };
        copy_set(0);
        EPISWEEP_KEEP_LOOP
        for (int split = first_split; split < end_split; ++split) {
          copy_set(1 + split);
          const Record* records =
              static_cast<const Record*>(input_.records) +
              tile.get_margin_group(cell, split, input_.output.split_count) * Shape::kGroupRecords;
          records_.produce(std::array<RingCopy, 2>{
              {{records + row_group * Shape::kGroupRecords, Shape::kTileRowGroups * Shape::kGroupRecordBytes},
               {records + (tile.rows.count + lane_group) * Shape::kGroupRecords,
                Shape::kTileLaneGroups * Shape::kGroupRecordBytes}}});
        }
      });
    });
  }

  __device__ void consume(int warp) {
    row_group_ = 2 * (Shape::Warps::kWarpgroups > 1 ? warp % Shape::Warps::kWarpgroupWarps : warp);
    if constexpr (Shape::Warps::kWarpgroups > 1)
      lane_group_ = warp / Shape::Warps::kWarpgroupWarps * Shape::kLaneGroups;
    row_address_ = get_a_fragment_address(row_group_ * kPlanes * kPanelBytes, kPlanes * kPanelBytes);
    const std::uint32_t lane_offset = Shape::kRowBytes + lane_group_ * kPlanes * kPanelBytes;
    lane_address_ = Shape::kUsesWgmma ? get_descriptor_base(lane_offset)
                                      : get_b_fragments_address(lane_offset, kPanelBytes);
    mask_address_ = make_opaque(get_shared_address(Shape::kRowBytes + Shape::kLaneBytes) +
                                lane_in_warp() % 4 * sizeof(uint2));
    for_each_block_tile([&](const MaskedTile& tile, int row_group, int lane_group) {
      const int cell_count = tile.cell_count;
      const bool has_rows = row_group + row_group_ < tile.rows.count;
      // A wgmma needs all warps of its warpgroup.
      if (Shape::kUsesWgmma ? lane_group + lane_group_ >= tile.lanes.count : !has_rows)
        return skip_tile(cell_count);
      Decisions decisions;
      for_each_table(cell_count, [&](int cell, int first_split, int end_split) {
        const Tables totals = count_totals();
        segment_ = find_segment(1 + first_split);
        EPISWEEP_KEEP_LOOP
        for (int split = first_split; split < end_split; ++split) {
          const Tables training = count_training(totals, split);
          const std::uint32_t records = records_.wait_for_data();
          if (has_rows) {
            unrolled<2 / kRowsPerEvaluation>([&](int i) {
              evaluate(training, i, records, split, split - first_split, cell == 0, cell + 1 == cell_count,
                       decisions);
            });
          }
          records_.release();
        }
      });
      report(decisions, tile, row_group, lane_group);
    });
  }

 private:
  // Calls `visit(tile, row group, lane group)`, with groups counted from the tile's first.
  template <typename Visit>
  __device__ void for_each_block_tile(Visit visit) const {
    EPISWEEP_KEEP_LOOP
    for (auto index = static_cast<int>(blockIdx.x); index < input_.block_tile_count;
         index += static_cast<int>(gridDim.x)) {
      const MaskedTile& tile = input_.tiles[find_last_start(
          index, input_.tile_count, [&](int i) { return input_.tiles[i].first_block_tile; })];
      const BlockTile block = BlockTile::locate(index - tile.first_block_tile,
                                                divide_rounding_up(tile.rows.count, Shape::kTileRowGroups),
                                                divide_rounding_up(tile.lanes.count, Shape::kTileLaneGroups));
      const int row_group = block.row * Shape::kTileRowGroups;
      const int lane_group = block.lane * Shape::kTileLaneGroups;
      if (tile.lanes.first + lane_group < tile.rows.first + row_group + Shape::kTileRowGroups)
        visit(tile, row_group, lane_group);
    }
  }

  // Calls `visit(cell, first split, end split)`.
  template <typename Visit>
  __device__ void for_each_table(int cell_count, Visit visit) const {
    EPISWEEP_KEEP_LOOP
    for (int first = 0; first < input_.output.split_count; first += memory_.pass_split_count) {
      EPISWEEP_KEEP_LOOP
      for (int cell = 0; cell < cell_count; ++cell)
        visit(cell, first, smaller(first + memory_.pass_split_count, input_.output.split_count));
    }
  }

  __device__ int get_first_step(int set) const {
    return input_.layout.segments[find_segment(set)].first_step;
  }

  __device__ void skip_tile(int cell_count) {
    for_each_table(cell_count, [&](int /*cell*/, int first_split, int end_split) {
      operands_.skip(get_first_step(1));
      EPISWEEP_KEEP_LOOP
      for (int split = first_split; split < end_split; ++split) {
        operands_.skip(get_first_step(2 + split) - get_first_step(1 + split));
        records_.skip(1);
      }
    });
  }

  __device__ void count_step(bool accumulate) {
    const std::uint32_t stage = operands_.wait_for_data();
    const uint2 mask = load_shared_pair(mask_address_ + stage);
    std::array<Fragment, kPlanes> rows;
    unrolled<kPlanes>([&](int plane) {
      const Fragment bits = load_matrices(row_address_ + stage + plane * kPanelBytes);
      rows[plane] = {bits[0] & mask.x, bits[1] & mask.x, bits[2] & mask.y, bits[3] & mask.y};
    });
    if constexpr (Shape::kUsesWgmma) {
      fence_registers(rows);
      fence_wgmma();
      unrolled<kPlanes>([&](int plane) {
        start_wgmma(counts_[plane], rows[plane], make_descriptor(lane_address_ + stage / 16, kPanelBytes),
                    accumulate);
      });
      commit_wgmma();
      wait_for_wgmma<0>();
      unrolled<kPlanes>([&](int plane) { fence_registers(counts_[plane]); });
    } else {
      multiply_in_warp(counts_, rows, lane_address_ + stage, kPanelBytes, accumulate);
    }
    operands_.release();
  }

  // Counts the next segment into `counts_`, and returns its weight.
  __device__ int count_segment() {
    const Segment* segment = input_.layout.segments + segment_++;
    const int weight = segment[0].weight;
    int remaining_steps = segment[1].first_step - segment[0].first_step;
    count_step(false);
    EPISWEEP_KEEP_LOOP
    while (--remaining_steps > 0) count_step(true);
    return weight;
  }

  __device__ int find_segment(int set, int channel = 0) const {
    return input_.layout.first_segment[set * kChannels + channel];
  }

  __device__ std::uint32_t get_count(int index) const {
    return counts_[index / 4 / kPanels][index / 4 % kPanels][index % 4];
  }

  // Adds `sign` x the sums of the next segments, which are those of `set`.
  __device__ void add_exact_sums(ExactTables& tables, int set, int sign) {
    unrolled<kChannels>([&](int channel) {
      EPISWEEP_KEEP_LOOP
      for (const int end = find_segment(set, channel + 1); segment_ != end;) {
        const int weight = sign * count_segment();
        unrolled<kCountCount>([&](int i) { tables[i].channels[channel] += weight * get_count(i); });
      }
    });
  }

  __device__ Tables count_totals() {
    ExactTables sums{};
    segment_ = 0;
    add_exact_sums(sums, 0, 1);
    if constexpr (Policy::kAllowsRounding) {
      Tables totals;
      unrolled<kCountCount / 2>([&](int i) {
        totals[i] = __floats2half2_rn(kHalfUnit * convert_cell(sums[2 * i])[0],
                                      kHalfUnit * convert_cell(sums[2 * i + 1])[0]);
      });
      return totals;
    } else {
      return sums;
    }
  }

  __device__ Tables subtract_half_segment(const Tables& tables) {
    const __half2 weight = __float2half2_rn(-kHalfWeightScale * static_cast<float>(count_segment()));
    Tables difference;
    unrolled<kCountCount / 2>([&](int i) {
      difference[i] =
          __hfma2(reinterpret_as_half2(__byte_perm(get_count(2 * i), get_count(2 * i + 1), 0x5410)), weight,
                  tables[i]);
    });
    return difference;
  }

  // Every set has a segment. Taking the first outside the loop saves a copy of the totals.
  __device__ Tables count_training(Tables tables, int split) {
    if constexpr (Policy::kAllowsRounding) {
      const int end = find_segment(2 + split);
      tables = subtract_half_segment(tables);
      EPISWEEP_KEEP_LOOP
      while (segment_ != end) tables = subtract_half_segment(tables);
    } else {
      add_exact_sums(tables, 1 + split, -1);
    }
    return tables;
  }

  __device__ static __half2 reinterpret_as_half2(std::uint32_t bits) {
    __half2 value;
    memcpy(static_cast<void*>(&value), &bits, sizeof value);
    return value;
  }

  // The record of one of this thread's rows, for all kWidth pairs.
  __device__ Record load_row_record(std::uint32_t records, int row) const {
    const int position = lane_in_warp() / 4;
    Record record =
        get_shared_pointer<Record>(records)[((row_group_ + row) * kGroupSize + position) / Shape::kWidth];
    if constexpr (Policy::kAllowsRounding) {
      const auto select_half = [&](__half2& value) {
        std::uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        value = reinterpret_as_half2(__byte_perm(bits, 0, position % 2 == 0 ? 0x1010 : 0x3232));
      };
      if constexpr (needs_margins(Policy::kThirdPlane)) {
        unrolled<kPlanes>([&](int plane) { select_half(record.levels[plane + 1]); });
      } else {
        select_half(record);
      }
    }
    return record;
  }

  // Adds one split's training tables to its states. After the last cell, `decisions` take them.
  __device__ void evaluate(const Tables& training, int first_row, std::uint32_t records, int split,
                           int state_index, bool is_first_cell, bool is_last_cell,
                           Decisions& decisions) const {
    constexpr int kGroupValues = 2 / Shape::kWidth;
    const SplitLimit limit = input_.output.limits[split];
    const Record* lane_records = get_shared_pointer<Record>(records) +
                                 (Shape::kTileRowGroups + lane_group_) * Shape::kGroupRecords +
                                 lane_in_warp() % 4 * kGroupValues;
    const auto load_lane_record = [&](int value) {
      return lane_records[value / kGroupValues * Shape::kGroupRecords + value % kGroupValues];
    };
    std::array<Record, kRowsPerEvaluation> row_records;
    unrolled<kRowsPerEvaluation>(
        [&](int row) { row_records[row] = load_row_record(records, first_row + row); });
    std::array<typename Shape::RowStates, kRowsPerEvaluation> rows{};
    unrolled<kRowsPerEvaluation * Shape::kRowValues>([&](int i) {
      const int row = i % kRowsPerEvaluation;
      const int value = i / kRowsPerEvaluation;
      PairTable<Value, Policy::kThirdPlane> table;
      unrolled<kPlanes * kPlanes>([&](int cell) {
        const int panel = cell / kPlanes * kPanels + value / kGroupValues * kPlanes + cell % kPlanes;
        table.counted[cell / kPlanes][cell % kPlanes] =
            training[(2 * panel + first_row + row) * kGroupValues + value % kGroupValues];
      });
      if constexpr (needs_margins(Policy::kThirdPlane)) {
        table.row = row_records[row];
        table.lane = load_lane_record(value);
      }
      table.template add_cells<Policy>(rows[row].states[value], limit);
    });

    auto* stored = get_shared_pointer<typename Shape::RowStates>(
                       Shape::kRecordRingBytes + memory_.stage_count * Shape::kOperandStageBytes +
                       state_index * Shape::kSplitStateBytes) +
                   first_row * Shape::kConsumerThreads + threadIdx.x;
    if (!is_first_cell) {
      unrolled<kRowsPerEvaluation>([&](int row) {
        const typename Shape::RowStates earlier = stored[row * Shape::kConsumerThreads];
        unrolled<Shape::kRowValues>(
            [&](int value) { add_state(rows[row].states[value], earlier.states[value]); });
      });
    }
    if (!is_last_cell) {
      unrolled<kRowsPerEvaluation>([&](int row) { stored[row * Shape::kConsumerThreads] = rows[row]; });
      return;
    }
    unrolled<kRowsPerEvaluation * Shape::kRowValues>([&](int i) {
      const int row = i % kRowsPerEvaluation;
      const int value = i / kRowsPerEvaluation;
      Number lost{};
      if constexpr (!needs_margins(Policy::kThirdPlane)) lost = row_records[row] + load_lane_record(value);
      decisions[first_row + row][value].add_split(rows[row].states[value], limit, lost);
    });
  }

  __device__ void report(const Decisions& decisions, const MaskedTile& tile, int row_group,
                         int lane_group) const {
    std::uint32_t passed = 0;  // by [lane][row]
    unrolled<4 * Shape::kLaneGroups>([&](int i) {
      const Number excess = decisions[i % 2][i / 2 / Shape::kWidth].compute_excess(input_.output.limits[0]);
      if constexpr (Policy::kAllowsRounding) {
        passed |= ((i / 2 % 2 == 0 ? __low2float(excess) : __high2float(excess)) >= 0 ? 1U : 0U) << i;
      } else {
        passed |= (excess >= 0 ? 1U : 0U) << i;
      }
    });
    EPISWEEP_KEEP_LOOP
    for (; passed != 0; passed &= passed - 1) {
      const int i = lowest_bit(passed);
      input_.output.push(tile.tile_index,
                         (tile.rows.first + row_group + row_group_ + i % 2) * kGroupSize + lane_in_warp() / 4,
                         (tile.lanes.first + lane_group + lane_group_ + i / 4) * kGroupSize +
                             lane_in_warp() % 4 * 2 + i / 2 % 2);
    }
  }

  const SmallCohortInput& input_;
  const SmallCohortMemory& memory_;
  RingCursor<kInstructions, Shape::kRecordStageBytes> records_;
  RingCursor<kInstructions, Shape::kOperandStageBytes> operands_;
  int row_group_ = 0;  // of a consumer, within the block tile
  int lane_group_ = 0;
  // Of this thread's fragments, less a stage's offset. For wgmma, `lane_address_` is a descriptor base.
  std::uint32_t row_address_ = 0;
  std::uint32_t lane_address_ = 0;
  std::uint32_t mask_address_ = 0;
  int segment_ = 0;  // the next to count
  Counts counts_{};
};

template <typename Policy, InstructionSet kInstructions>
__global__ void __launch_bounds__((SmallCohortShape<Policy, kInstructions>::kThreads), 1)
    screen_small_cohort(const __grid_constant__ SmallCohortInput input,
                        const __grid_constant__ SmallCohortMemory memory) {
  if constexpr (kIsCompiled<kInstructions>) {
    SmallCohortWarp<Policy, kInstructions> warp(input, memory);
    warp.initialize();
    run_warp_roles<typename SmallCohortShape<Policy, kInstructions>::Warps>(
        [&] { warp.produce(); }, [&](int index) { warp.consume(index); });
  }
}

}  // namespace episweep::kernels
