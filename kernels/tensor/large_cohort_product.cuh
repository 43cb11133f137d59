#pragma once

#include "kernels/tensor/operands.cuh"
#include "kernels/tensor/panel_product.cuh"
#include "kernels/tensor/ring.cuh"

// The counting kernel for large cohorts: a 1-bit matrix product that visits each subject once, and knows
// nothing of planes or policies. It keeps a running sum of weight x count through each repeat, and stores it
// after each fold.
namespace episweep::kernels {

// One channel of one cell of a prefix, for some rows and lanes.
//
// A *block* is the 64 sums of a lane panel and a row panel, by [lane][row]. `totals` has [lane panel][row
// panel] blocks, and `running_sums` has as many for each split. Packed sums are shifted right by
// `get_shift()` bits, and two rows share a word as first + 65,536 x second. They wrap, but the difference of
// two splits' words has each fold's sums in an int16.
struct CellProduct {
  CellOperands operands;
  GroupRange rows;
  GroupRange lanes;
  std::int32_t first_block_tile;
  std::uint32_t* totals;
  std::uint32_t* running_sums;

  static constexpr int kBlockSums = kGroupSize * kGroupSize;

  // A fold has one segment of each sign wherever sums are packed.
  __device__ int get_shift() const {
    constexpr int kMaxPackedSum = 32766;
    return 32 - __clz(assume_global(operands.segments)[operands.segment_count].weight / kMaxPackedSum);
  }
};

struct ProductInput {
  const std::int32_t* first_segment;  // see SegmentPlan
  const CellProduct* products;
  int product_count;
  int block_tile_count;
  int plane_count;
  int fold_count;
  int split_count;
  int stage_count;
};

// A warp has two lane panels, and all of the block tile's row panels.
template <InstructionSet kInstructions>
struct ProductShape : WarpLayout<kInstructions, 3> {
  static constexpr int kStageSteps = kInstructions == InstructionSet::wgmma ? 4 : 2;
  static constexpr int kTileLanePanels = 2 * ProductShape::kConsumerWarps;
  static constexpr int kTileRowPanels = 16;
  static constexpr int kPanelStride = kStageSteps * kPanelBytes;
  static constexpr int kStageBytes = get_stage_bytes((kTileLanePanels + kTileRowPanels) * kPanelStride);
};

template <InstructionSet kInstructions, bool kPacksSums>
class ProductWarp {
  using Shape = ProductShape<kInstructions>;
  static constexpr bool kUsesWgmma = Shape::kUsesWgmma;
  static constexpr int kRowOffset = Shape::kTileLanePanels * Shape::kPanelStride;  // in a stage
  using Sums = std::array<Fragment, Shape::kTileRowPanels>;

 public:
  __device__ explicit ProductWarp(const ProductInput& input) : input_(input), ring_(0, input.stage_count) {}

  __device__ void initialize() const { ring_.initialize(Shape::kConsumerWarps); }

  __device__ void produce() {
    for_each_block_tile([&](const CellProduct& product, int row_panel, int lane_panel) {
      constexpr int kStrideWords = Shape::kPanelStride / 4;
      const CellOperands& operands = product.operands;
      const auto find_panel = [&](int range, int group, int panel) {
        return operands.panels +
               std::int64_t{operands.find_stored_group(range, group) * input_.plane_count + panel} *
                   kStrideWords;
      };
      const std::uint32_t* lanes = find_panel(0, product.lanes.first, lane_panel);
      const std::uint32_t* rows = find_panel(1, product.rows.first, row_panel);
      const std::int64_t stage_words =
          std::int64_t{operands.get_group_count()} * input_.plane_count * kStrideWords;
      EPISWEEP_KEEP_LOOP
      for (int stage = count_stages(operands); stage > 0;
           --stage, lanes += stage_words, rows += stage_words) {
        ring_.produce(std::array<RingCopy, 2>{{{lanes, Shape::kTileLanePanels * Shape::kPanelStride},
                                               {rows, Shape::kTileRowPanels * Shape::kPanelStride}}});
      }
    });
  }

  __device__ void consume(int warp) {
    warp_ = warp;
    // A wgmma needs all warps of its warpgroup.
    const int first_panel = 2 * (kUsesWgmma ? warp - warp % Shape::kWarpgroupWarps : warp);
    if constexpr (kUsesWgmma) {
      lane_address_ = get_descriptor_base(first_panel * Shape::kPanelStride);
      row_address_ = get_descriptor_base(kRowOffset);
    } else {
      lane_address_ = get_a_fragment_address(first_panel * Shape::kPanelStride, Shape::kPanelStride);
      row_address_ = get_b_fragments_address(kRowOffset, Shape::kPanelStride);
    }
    for_each_block_tile([&](const CellProduct& product, int row_panel, int lane_panel) {
      const CellOperands& operands = product.operands;
      if (lane_panel + first_panel >= product.lanes.count * input_.plane_count) {
        return ring_.skip(count_stages(operands));
      }
      const int shift = product.get_shift();
      const Segment* segment = assume_global(operands.segments);
      const std::int32_t* first_segment = input_.first_segment + operands.first_split;
      Sums sums{};
      step_ = 0;
      EPISWEEP_KEEP_LOOP
      for (int split = 0, fold = 0; split < input_.split_count; ++split) {
        EPISWEEP_KEEP_LOOP
        for (int remaining = first_segment[split + 1] - first_segment[split]; remaining > 0;
             --remaining, ++segment) {
          const std::uint32_t end = segment[1].first_step;
          const int weight = segment[0].weight;
          if (step_ == end) continue;
          count_steps(end);
          unrolled<4 * Shape::kTileRowPanels>(
              [&](int i) { sums[i / 4][i % 4] += weight * counts_[0][i / 4][i % 4]; });
        }
        store<kPacksSums>(sums, product, product.running_sums, split, row_panel, lane_panel, shift);
        if (++fold < input_.fold_count) continue;
        if (split < fold) store<false>(sums, product, product.totals, 0, row_panel, lane_panel, 0);
        fold = 0;
        sums = {};
      }
      if (step_ > 0) ring_.release(stage_);
    });
  }

 private:
  // Calls `visit(product, row panel, lane panel)`, with panels counted from the product's first.
  template <typename Visit>
  __device__ void for_each_block_tile(Visit visit) const {
    const int planes = input_.plane_count;
    EPISWEEP_KEEP_LOOP
    for (auto index = static_cast<int>(blockIdx.x); index < input_.block_tile_count;
         index += static_cast<int>(gridDim.x)) {
      const CellProduct& product = input_.products[find_last_start(
          index, input_.product_count, [&](int i) { return input_.products[i].first_block_tile; })];
      const BlockTile block =
          BlockTile::locate(index - product.first_block_tile,
                            divide_rounding_up(product.rows.count * planes, Shape::kTileRowPanels),
                            divide_rounding_up(product.lanes.count * planes, Shape::kTileLanePanels));
      const int row_panel = block.row * Shape::kTileRowPanels;
      const int lane_panel = block.lane * Shape::kTileLanePanels;
      // Above the diagonal, every lane's group comes after every row's.
      if (product.lanes.first * planes + lane_panel <
          (product.rows.first + 1) * planes + row_panel + Shape::kTileRowPanels - 1) {
        visit(product, row_panel, lane_panel);
      }
    }
  }

  __device__ static int count_stages(const CellOperands& operands) {
    return divide_rounding_up(assume_global(operands.segments)[operands.segment_count].first_step,
                              Shape::kStageSteps);
  }

  // Starts the products of kStepCount steps of one stage.
  template <int kStepCount>
  __device__ void multiply(std::uint32_t offset, bool accumulate) {
    if constexpr (kUsesWgmma) {
      fence_wgmma();
      unrolled<kStepCount>([&](int i) {
        const std::uint32_t distance = offset / 16 + i * (kPanelBytes / 16);
        start_wgmma(counts_[0], make_descriptor(lane_address_ + distance, Shape::kPanelStride),
                    make_descriptor(row_address_ + distance, Shape::kPanelStride), accumulate);
      });
      commit_wgmma();
    } else {
      unrolled<kStepCount>([&](int i) {
        const std::array<Fragment, 1> lanes = {load_matrices(lane_address_ + offset + i * kPanelBytes)};
        multiply_in_warp(counts_, lanes, row_address_ + offset + i * kPanelBytes, Shape::kPanelStride,
                         accumulate);
      });
    }
    step_ += kStepCount;
  }

  // The previous stage is released only now, so that the tensor cores have work while this warp waits for it.
  template <int kStepCount>
  __device__ void start_stage(bool accumulate, bool has_previous) {
    const std::uint32_t previous = stage_;
    stage_ = ring_.wait_for_data();
    ring_.advance();
    multiply<kStepCount>(stage_, accumulate);
    if constexpr (kUsesWgmma) wait_for_wgmma<1>();
    if (has_previous) ring_.release(previous);
  }

  __device__ void count_step(bool accumulate) {
    if (step_ % Shape::kStageSteps == 0) return start_stage<1>(accumulate, step_ > 0);
    multiply<1>(stage_ + step_ % Shape::kStageSteps * kPanelBytes, accumulate);
  }

  __device__ void count_steps(std::uint32_t end) {
    count_step(false);
    EPISWEEP_KEEP_LOOP
    while (step_ < end) {
      if (step_ % Shape::kStageSteps != 0 || end - step_ < Shape::kStageSteps) {
        count_step(true);
        continue;
      }
      const std::uint32_t stages_end = end - end % Shape::kStageSteps;
      EPISWEEP_KEEP_LOOP
      do {
        start_stage<Shape::kStageSteps>(true, true);
      } while (step_ != stages_end);
    }
    if constexpr (kUsesWgmma) {
      wait_for_wgmma<0>();
      fence_registers(counts_[0]);
    }
  }

  template <bool kIsPacked>
  __device__ void store(const Sums& sums, const CellProduct& product, std::uint32_t* output, int split,
                        int row_panel, int lane_panel, int shift) const {
    using Word = std::conditional_t<kIsPacked, std::uint32_t, uint2>;
    const int row_panel_count = product.rows.count * input_.plane_count;
    const int lane_panel_count = product.lanes.count * input_.plane_count;
    unrolled<2>([&](int half) {
      const int panel = lane_panel + 2 * warp_ + half;
      if (panel >= lane_panel_count) return;
      Word* words =
          assume_global(reinterpret_cast<Word*>(output)) +
          ((std::int64_t{split} * lane_panel_count + panel) * row_panel_count + row_panel) * kWarpSize +
          lane_in_warp();
      unrolled<Shape::kTileRowPanels>([&](int i) {
        if (i >= row_panel_count - row_panel) return;
        const std::uint32_t first = sums[i][2 * half];
        const std::uint32_t second = sums[i][2 * half + 1];
        if constexpr (kIsPacked) {
          words[i * kWarpSize] = (static_cast<std::int32_t>(first) >> shift) + (second >> shift << 16);
        } else {
          words[i * kWarpSize] = {first, second};
        }
      });
    });
  }

  const ProductInput& input_;
  RingCursor<kInstructions, Shape::kStageBytes> ring_;
  int warp_ = 0;
  // Of this thread's fragments, or wgmma descriptor bases, less a stage's offset.
  std::uint32_t lane_address_ = 0;
  std::uint32_t row_address_ = 0;
  std::uint32_t step_ = 0;
  std::uint32_t stage_ = 0;  // the data offset of the latest, which is not yet released
  std::array<Sums, 1> counts_{};
};

template <InstructionSet kInstructions, bool kPacksSums>
__global__ void __launch_bounds__(ProductShape<kInstructions>::kThreads, 1)
    multiply_large_cohort(const __grid_constant__ ProductInput input) {
  if constexpr (kIsCompiled<kInstructions>) {
    ProductWarp<kInstructions, kPacksSums> warp(input);
    warp.initialize();
    run_warp_roles<ProductShape<kInstructions>>([&] { warp.produce(); },
                                                [&](int index) { warp.consume(index); });
  }
}

}  // namespace episweep::kernels
