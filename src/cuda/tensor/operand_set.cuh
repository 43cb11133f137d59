#pragma once

#include "cuda/tensor/device_segments.cuh"

namespace episweep::gpu {

// Lays arrays out one after the other. With null memory, it only adds up their sizes.
class LinearAllocator {
 public:
  explicit LinearAllocator(std::byte* memory = nullptr) : memory_(memory) {}

  std::size_t get_byte_count() const { return byte_count_; }

  template <typename T>
  void allocate(T*& array, std::size_t count) {
    if (memory_ != nullptr) array = reinterpret_cast<T*>(memory_ + byte_count_);
    byte_count_ += (count * sizeof(T) + 255) / 256 * 256;
  }

 private:
  std::byte* memory_;
  std::size_t byte_count_ = 0;
};

// Plans and builds the operands of some cells, in one allocation.
class OperandSet {
 public:
  explicit OperandSet(const DeviceSegments& segments) : segments_(segments) {}

  std::size_t get_byte_count() const { return planned_.get_byte_count(); }
  // Their pointers are set by `build`.
  std::span<const kernels::CellOperands> get_cells() const { return cells_; }

  void clear() {
    cells_.clear();
    max_step_counts_.clear();
    planned_ = LinearAllocator();
    item_count_ = max_group_count_ = 0;
  }

  // For large cohorts this adds one CellOperands for each channel, and otherwise one for all of them.
  void add(const kernels::PrefixCell& cell, int max_subject_count,
           const std::array<kernels::GroupRange, 2>& ranges) {
    const SegmentPlan& plan = segments_.plan;
    const bool is_by_channel = segments_.spec.is_for_large_cohorts;
    const int set_count =
        is_by_channel ? segments_.study.splits() : static_cast<int>(plan.first_segment.size()) - 1;
    for (int channel = 0; channel < (is_by_channel ? segments_.get_channel_count() : 1); ++channel) {
      kernels::CellOperands& operands = cells_.emplace_back();
      operands.cell = cell;
      operands.first_split = channel * set_count;
      operands.first_segment = plan.first_segment[operands.first_split];
      operands.segment_count = plan.first_segment[operands.first_split + set_count] - operands.first_segment;
      operands.ranges = ranges;
      operands.first_item = item_count_;
      item_count_ += operands.segment_count * (operands.count_chunks(0, segments_.plane_count) +
                                               operands.count_chunks(1, segments_.plane_count));
      max_group_count_ = std::max(max_group_count_, operands.get_group_count());

      std::int64_t step_count = plan.segments[operands.first_segment + operands.segment_count].first_step -
                                plan.segments[operands.first_segment].first_step;
      if (is_by_channel) {
        const std::int64_t slot_count =
            std::int64_t{max_subject_count} * segments_.study.repeats * plan.max_digit_counts[channel];
        step_count = std::min(step_count, slot_count / kernels::kStepSubjects + operands.segment_count);
      }
      max_step_counts_.push_back(static_cast<int>(step_count));
      assign_memory(operands, max_step_counts_.back(), planned_);
    }
  }

  void build(const kernels::SlotLayout& layout, const kernels::SubjectMatrix& matrix, Stream& stream) {
    if (cells_.empty()) return;
    LinearAllocator allocator(memory_.reserve(planned_.get_byte_count()));
    for (std::size_t i = 0; i < cells_.size(); ++i) assign_memory(cells_[i], max_step_counts_[i], allocator);
    const kernels::CellOperands* cells = stream.upload(cells_, device_cells_);
    const auto cell_count = static_cast<int>(cells_.size());
    const Study& study = segments_.study;
    stream.launch("list subjects", kernels::list_subjects, {cell_count, 256}, layout, cells,
                  matrix.subject_count, study.splits());
    if (item_count_ > 0) {
      stream.launch("gather genotypes", kernels::gather_operands, stream.shape_for_warps(item_count_),
                    kernels::GatherInput{matrix, segments_.split_of_segment, cells, cell_count, item_count_,
                                         segments_.stage_steps});
    }
    if (!has_margins()) return;
    constexpr int kThreads = 128;
    const int blocks_per_cell =
        kernels::divide_rounding_up(max_group_count_ * kernels::kGroupSize, 2 * kThreads);
    stream.launch("complete margins", kernels::complete_margins,
                  {cell_count * blocks_per_cell, kThreads, study.splits() * sizeof(std::uint32_t)}, layout,
                  cells, blocks_per_cell, study.folds, study.splits(), segments_.packs_sums());
  }

 private:
  bool has_margins() const {
    return segments_.spec.is_for_large_cohorts && kernels::needs_margins(segments_.weights.third_plane);
  }

  void assign_memory(kernels::CellOperands& operands, int step_count, LinearAllocator& allocator) const {
    const std::size_t stage_count = kernels::divide_rounding_up(step_count, segments_.stage_steps);
    const std::size_t group_count = operands.get_group_count();
    allocator.allocate(operands.segments, operands.segment_count + 1);
    allocator.allocate(operands.subject_counts, operands.segment_count);
    allocator.allocate(operands.subjects, static_cast<std::size_t>(step_count) * kernels::kStepSubjects);
    allocator.allocate(operands.panels,
                       (stage_count * group_count * segments_.plane_count + kernels::kMaxTilePanels) *
                           segments_.stage_steps * kernels::kPanelWords);
    if (has_margins())
      allocator.allocate(operands.margins, group_count * kernels::kGroupSize * 4 * segments_.study.splits());
  }

  const DeviceSegments& segments_;
  std::vector<kernels::CellOperands> cells_;
  std::vector<int> max_step_counts_;
  LinearAllocator planned_;
  int item_count_ = 0;
  int max_group_count_ = 0;
  Buffer<std::byte> memory_;
  Buffer<kernels::CellOperands> device_cells_;
};

}  // namespace episweep::gpu
