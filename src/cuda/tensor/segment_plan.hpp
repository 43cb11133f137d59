#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cuda/tensor/tensor_weights.hpp"

namespace episweep::gpu {

// The host's side of kernels::SlotLayout. A matrix product can only count, so each sum of weights becomes a
// sum over *segments* of weight x count. A subject is in one segment for each nonzero digit of its weight.
//
// For small cohorts, the segments are ordered by [set][channel], where set 0 has all subjects and set 1 + i
// those that split i holds out. For large cohorts they are ordered by [channel][split].
class SegmentPlan {
 public:
  SegmentPlan(const Study& study, const TensorWeights& weights, int order, bool is_for_large_cohorts);

  int get_step_count() const { return segments.back().first_step; }

  std::vector<kernels::Segment> segments;      // with one more for the end
  std::vector<std::int32_t> first_segment;     // by the two indices above, with one more for the end
  std::vector<std::int32_t> split_of_segment;  // for large cohorts
  std::vector<std::int32_t> subject_in_slot;   // negative for padding
  std::vector<std::uint32_t> occupied;
  std::vector<int> max_digit_counts;  // [channel]: the most segments of one repeat that hold a subject

 private:
  void add_set(const TensorWeights& weights, int channel, std::span<const int> subjects, int split);
  void add_segment(std::span<const int> subjects, int weight, int split);

  double selected_fraction_;  // of the subjects, by a typical cell that is compacted
};

}  // namespace episweep::gpu
