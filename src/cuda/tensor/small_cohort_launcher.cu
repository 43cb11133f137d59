#include <cmath>

#include "cuda/tensor/tensor_launcher.cuh"
#include "kernels/tensor/small_cohort_screen.cuh"

namespace episweep::gpu {
namespace {

class SmallCohortLauncher final : public TensorLauncher {
 public:
  SmallCohortLauncher(const DeviceInfo& device, const DeviceSegments& segments, std::size_t budget)
      : TensorLauncher(device, segments, budget) {
    with_policy(segments.weights, [&]<typename Policy>() {
      with_instruction_set(segments.spec.instructions, [&]<kernels::InstructionSet kInstructions>() {
        select_kernels<Policy, kInstructions>();
      });
    });
  }

  int get_max_tile_side() const override {
    const double bytes_per_group =
        std::pow(get_max_levels(), segments_.order - 2) * segments_.study.splits() * group_record_bytes_;
    return static_cast<int>(std::clamp(static_cast<double>(budget_) / bytes_per_group / 2, 1.0, 0x1p15)) *
           kernels::kGroupSize;
  }

 private:
  template <typename Policy, kernels::InstructionSet kInstructions>
  void select_kernels() {
    using Shape = kernels::SmallCohortShape<Policy, kInstructions>;
    static_assert(std::max(Shape::kTileRowGroups, Shape::kTileLaneGroups) * Shape::kPlanes <=
                  kernels::kMaxTilePanels);
    write_records_ = kernels::write_records<Policy>;
    screen_ = kernels::screen_small_cohort<Policy, kInstructions>;
    tile_row_groups_ = Shape::kTileRowGroups;
    tile_lane_groups_ = Shape::kTileLaneGroups;
    group_record_bytes_ = Shape::kGroupRecordBytes;

    // The states get what a short ring leaves, and the ring then gets what they do not need.
    constexpr int kMinStages = 4;
    constexpr int kMaxStages = 16;
    const int available = static_cast<int>(device_.max_shared_bytes) - Shape::kRecordRingBytes;
    const int split_count = segments_.study.splits();
    const int state_bytes = segments_.order > 2 ? Shape::kSplitStateBytes : 0;
    const int max_splits =
        state_bytes > 0 ? std::max(1, (available - kMinStages * Shape::kOperandStageBytes) / state_bytes)
                        : split_count;
    memory_.pass_split_count =
        kernels::divide_rounding_up(split_count, kernels::divide_rounding_up(split_count, max_splits));
    memory_.stage_count = std::min(
        kMaxStages, (available - memory_.pass_split_count * state_bytes) / Shape::kOperandStageBytes);
    shape_ = {
        device_.multiprocessor_count, Shape::kThreads,
        static_cast<std::size_t>(Shape::kRecordRingBytes + memory_.stage_count * Shape::kOperandStageBytes +
                                 memory_.pass_split_count * state_bytes)};
    allow_shared_memory(screen_, device_.max_shared_bytes);
  }

  void screen_tiles(std::span<const MatrixTile> tiles, const TensorGenotypes& genotypes,
                    const kernels::ScreenOutput& output, Stream& stream) override {
    const kernels::CellOperands& operands = genotypes.get_uncompacted_operands().front();
    while (!tiles.empty()) {
      kernels::SmallCohortInput input{};
      input.layout = genotypes.layout;
      input.step_count = segments_.plan.get_step_count();
      input.panels = operands.panels;
      input.panel_count = operands.get_group_count() * segments_.plane_count;
      input.output = output;
      tiles = tiles.subspan(plan_launch(tiles, input, stream));
      stream.launch("build masks", kernels::build_masks, stream.shape_for_warps(input.cell_count), input);
      stream.launch("compute margins", write_records_, stream.shape_for_warps(input.group_count), input);
      stream.launch("screen combinations", screen_,
                    {std::min(shape_.blocks, input.block_tile_count), shape_.threads, shape_.shared_bytes},
                    input, memory_);
    }
  }

  // Takes the tiles that fit in the budget, at least one, and returns their number.
  int plan_launch(std::span<const MatrixTile> tiles, kernels::SmallCohortInput& input, Stream& stream) {
    constexpr int kMaxBlockTiles = 1 << 29;
    const std::size_t cell_mask_count = std::size_t{4} * input.step_count;
    std::vector<kernels::MaskedTile> masked;
    std::int64_t margin_group_count = 0;
    for (const MatrixTile& tile : tiles) {
      const int cell_count = tile.selectors[0].levels * tile.selectors[1].levels;
      const int group_count = tile.rows.count + tile.lanes.count;
      const std::int64_t margin_end =
          margin_group_count + std::int64_t{cell_count} * segments_.study.splits() * group_count;
      const std::size_t byte_count = margin_end * group_record_bytes_ +
                                     (input.cell_count + cell_count) * cell_mask_count * sizeof(uint2);
      if (!masked.empty() && (byte_count > budget_ || input.block_tile_count > kMaxBlockTiles)) break;
      masked.push_back({tile.index, tile.get_positions(), tile.selectors[1].levels, cell_count, tile.rows,
                        tile.lanes, input.cell_count, input.group_count, input.block_tile_count,
                        margin_group_count});
      margin_group_count = margin_end;
      input.cell_count += cell_count;
      input.group_count += group_count;
      input.block_tile_count += kernels::divide_rounding_up(tile.rows.count, tile_row_groups_) *
                                kernels::divide_rounding_up(tile.lanes.count, tile_lane_groups_);
    }
    input.tiles = stream.upload(masked, tiles_);
    input.tile_count = static_cast<int>(masked.size());
    input.masks = masks_.reserve(input.cell_count * cell_mask_count);
    input.records = records_.reserve((margin_group_count + kernels::kMaxTilePanels) * group_record_bytes_);
    return input.tile_count;
  }

  void (*write_records_)(kernels::SmallCohortInput) = nullptr;
  void (*screen_)(kernels::SmallCohortInput, kernels::SmallCohortMemory) = nullptr;
  LaunchShape shape_{};
  kernels::SmallCohortMemory memory_{};
  int tile_row_groups_ = 0;
  int tile_lane_groups_ = 0;
  int group_record_bytes_ = 0;
  Buffer<kernels::MaskedTile> tiles_;
  Buffer<uint2> masks_;
  Buffer<std::byte> records_;
};

}  // namespace

std::unique_ptr<DeviceScreen> make_small_cohort_launcher(const DeviceInfo& device,
                                                         const DeviceSegments& segments, std::size_t budget) {
  return std::make_unique<SmallCohortLauncher>(device, segments, budget);
}

}  // namespace episweep::gpu
