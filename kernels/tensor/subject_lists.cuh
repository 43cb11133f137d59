#pragma once

#include "kernels/lanes.cuh"
#include "kernels/tensor/subject_matrix.cuh"

// Lists the subjects of one cell of a prefix, by segment.
namespace episweep::kernels {

// The subjects in *slots*, by segment.
struct SlotLayout {
  const Segment* segments;
  const std::int32_t* first_segment;  // see SegmentPlan
  const std::int32_t* subject_in_slot;
  const std::uint32_t* occupied;  // [word]
  const CodeWord* codes;          // [word][position], only above order 2
  int position_count;
};

// The subjects with one code of the outer variant and one of the inner. A negative position selects everyone.
struct PrefixCell {
  std::array<std::int32_t, 2> positions = {-1, -1};
  std::array<std::int32_t, 2> codes = {};

  __device__ std::uint32_t select(const SlotLayout& layout, int word) const {
    std::uint32_t bits = layout.occupied[word];
    unrolled<2>([&](int i) {
      if (positions[i] < 0) return;
      bits &= layout.codes[std::int64_t{word} * layout.position_count + positions[i]].with_code(codes[i]);
    });
    return bits;
  }
};

// A range of the layout's segments, compacted to one cell's subjects, for some groups of positions.
struct CellOperands {
  PrefixCell cell;
  std::int32_t first_segment;
  std::int32_t segment_count;
  std::array<GroupRange, 2> ranges;  // stored one after the other
  std::int32_t first_item;           // of `gather_operands`
  std::int32_t first_split;          // its index in `SlotLayout::first_segment`
  Segment* segments;             // with one more for the end, whose weight is the largest |weight x count|
  std::int32_t* subject_counts;  // [segment]
  std::int32_t* subjects;        // [slot]
  std::uint32_t* panels;         // [stage][panel][step in stage]
  std::uint32_t* margins;        // Margins of [split][position], or null

  EPISWEEP_HD int get_group_count() const { return ranges[0].count + ranges[1].count; }

  // A position's index among the stored ones; `range` is the first that may hold it.
  EPISWEEP_HD int find_stored_group(int range, int group) const {
    return range == 1 && ranges[1].count > 0 ? ranges[0].count + group - ranges[1].first
                                             : group - ranges[0].first;
  }

  EPISWEEP_HD int count_chunks(int range, int plane_count) const {
    const GroupRange groups = ranges[range];
    return divide_rounding_up(groups.get_end() * plane_count, SubjectMatrix::kChunkPanels) -
           groups.first * plane_count / SubjectMatrix::kChunkPanels;
  }
};

// Calls `visit(word, selected slots, index of the first among the segment's selected)`, and returns their
// count.
template <typename Visit>
__device__ int scan_segment(const SlotLayout& layout, const PrefixCell& cell, int segment, Visit visit) {
  const int end = layout.segments[segment + 1].first_step * kStepWords;
  int count = 0;
  for (int first = layout.segments[segment].first_step * kStepWords; first < end; first += kWarpSize) {
    const int word = first + lane_in_warp();
    const std::uint32_t bits = word < end ? cell.select(layout, word) : 0;
    const int inclusive_sum = sum_through_lane(popcount(bits));
    visit(word, bits, count + inclusive_sum - popcount(bits));
    count += from_lane(inclusive_sum, kWarpSize - 1);
  }
  return count;
}

// One warp assigns each segment its steps.
__device__ inline void place_segments(const SlotLayout& layout, const CellOperands& operands) {
  int step_count = 0;
  int max_weight = 0;
  for (int first = 0; first < operands.segment_count; first += kWarpSize) {
    const int segment = first + lane_in_warp();
    const bool exists = segment < operands.segment_count;
    const int count = exists ? operands.subject_counts[segment] : 0;
    const int steps = divide_rounding_up(count, kStepSubjects);
    const int inclusive_sum = sum_through_lane(steps);
    if (exists) {
      const int weight = layout.segments[operands.first_segment + segment].weight;
      operands.segments[segment] = {step_count + inclusive_sum - steps, weight};
      max_weight =
          larger(max_weight,
                 static_cast<int>(smaller<std::int64_t>(std::int64_t{absolute(weight)} * count, INT32_MAX)));
    }
    step_count += from_lane(inclusive_sum, kWarpSize - 1);
  }
  for (int distance = 1; distance < kWarpSize; distance *= 2) {
    max_weight = larger(max_weight, from_lane(max_weight, lane_in_warp() ^ distance));
  }
  if (lane_in_warp() == 0) operands.segments[operands.segment_count] = {step_count, max_weight};
}

// Fills `segments`, `subject_counts` and `subjects`, and clears `margins`, with one block for each cell.
static __global__ void list_subjects(SlotLayout layout, const CellOperands* cells, int padding_subject,
                                     int split_count) {
  const CellOperands operands = cells[blockIdx.x];
  const int warp_count = static_cast<int>(blockDim.x) / kWarpSize;
  for (int segment = warp_in_block(); segment < operands.segment_count; segment += warp_count) {
    const int count =
        scan_segment(layout, operands.cell, operands.first_segment + segment, [](int, std::uint32_t, int) {});
    if (lane_in_warp() == 0) operands.subject_counts[segment] = count;
  }
  __syncthreads();
  if (warp_in_block() == 0) place_segments(layout, operands);
  __syncthreads();
  for (int segment = warp_in_block(); segment < operands.segment_count; segment += warp_count) {
    std::int32_t* subjects = operands.subjects + operands.segments[segment].first_step * kStepSubjects;
    const int count = scan_segment(layout, operands.cell, operands.first_segment + segment,
                                   [&](int word, std::uint32_t bits, int index) {
                                     for (; bits != 0; bits &= bits - 1)
                                       subjects[index++] =
                                           layout.subject_in_slot[word * kWarpSize + lowest_bit(bits)];
                                   });
    const int end = divide_rounding_up(count, kStepSubjects) * kStepSubjects;
    for (int slot = count + lane_in_warp(); slot < end; slot += kWarpSize) subjects[slot] = padding_subject;
  }
  if (operands.margins == nullptr) return;
  const std::int64_t margin_count = std::int64_t{split_count} * operands.get_group_count() * kGroupSize;
  for (std::int64_t i = threadIdx.x; i < margin_count; i += blockDim.x) {
    reinterpret_cast<uint4*>(operands.margins)[i] = uint4{};
  }
}

}  // namespace episweep::kernels
