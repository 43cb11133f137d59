#include "cuda/tensor/segment_plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace episweep::gpu {
namespace {

// Writes the weights from `min` to `max` in a radix. The highest digit is signed, and the others are not.
class DigitCode {
 public:
  DigitCode(std::int64_t min, std::int64_t max, int radix) : radix_(radix) {
    for (; max - min >= radix; ++low_digit_count_) {
      min = divide_rounding_down(min);
      max = divide_rounding_down(max);
    }
    min_high_digit_ = min;
  }

  int get_digit_count() const { return low_digit_count_ + 1; }
  int get_term_count() const { return get_digit_count() * radix_; }

  // Calls `visit(term index, term)` for the nonzero terms that add up to `weight`.
  template <typename Visit>
  void for_each_term(std::int64_t weight, Visit visit) const {
    std::int64_t place_value = 1;
    for (int i = 0; i < low_digit_count_; ++i, place_value *= radix_) {
      const std::int64_t quotient = divide_rounding_down(weight);
      if (const std::int64_t digit = weight - quotient * radix_; digit != 0)
        visit(i * radix_ + digit, digit * place_value);
      weight = quotient;
    }
    if (weight != 0) visit(low_digit_count_ * radix_ + weight - min_high_digit_, weight * place_value);
  }

 private:
  std::int64_t divide_rounding_down(std::int64_t value) const {
    return value / radix_ - (value % radix_ < 0 ? 1 : 0);
  }

  int radix_;
  int low_digit_count_ = 0;
  std::int64_t min_high_digit_;
};

// A larger radix needs fewer passes over the subjects, but more segments, each of which is padded and
// weighted.
DigitCode choose_digit_code(std::span<const std::int32_t> weights, std::span<const int> subjects,
                            double selected_fraction) {
  constexpr double kStepsPerSegment = 1;
  std::map<std::int32_t, int> histogram = {{0, 0}};
  for (const int subject : subjects) ++histogram[weights[subject]];
  const auto make_code = [&](int radix) {
    return DigitCode(histogram.begin()->first, histogram.rbegin()->first, radix);
  };
  const auto estimate_steps = [&](int radix) {
    const DigitCode code = make_code(radix);
    std::vector<int> counts(code.get_term_count());
    for (const auto& [weight, count] : histogram)
      code.for_each_term(weight, [&](std::int64_t index, std::int64_t) { counts[index] += count; });
    double steps = 0;
    for (const int count : counts)
      steps +=
          count > 0 ? std::ceil(count * selected_fraction / kernels::kStepSubjects) + kStepsPerSegment : 0;
    return steps;
  };
  return make_code(std::ranges::min({2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64}, {}, estimate_steps));
}

}  // namespace

SegmentPlan::SegmentPlan(const Study& study, const TensorWeights& weights, int order,
                         bool is_for_large_cohorts)
    : segments{{0, 0}},
      first_segment{0},
      max_digit_counts(weights.channels.size(), 1),
      selected_fraction_(is_for_large_cohorts ? std::pow(0.25, order - 2) : 1) {
  const auto channel_count = static_cast<int>(weights.channels.size());
  std::vector<std::vector<int>> held_out(study.splits());
  for (int repeat = 0; repeat < study.repeats; ++repeat) {
    for (int s = 0; s < study.subjects; ++s) held_out[study.held_out_split(repeat, s)].push_back(s);
  }
  if (is_for_large_cohorts) {
    for (int channel = 0; channel < channel_count; ++channel) {
      for (int split = 0; split < study.splits(); ++split) add_set(weights, channel, held_out[split], split);
    }
    return;
  }
  std::vector<int> all_subjects(study.subjects);
  std::ranges::iota(all_subjects, 0);
  for (int split = -1; split < study.splits(); ++split) {
    for (int channel = 0; channel < channel_count; ++channel)
      add_set(weights, channel, split < 0 ? all_subjects : held_out[split], split);
  }
}

// `split` is negative for the set of all subjects.
void SegmentPlan::add_set(const TensorWeights& weights, int channel, std::span<const int> subjects,
                          int split) {
  const std::vector<std::int32_t>& values = weights.channels[channel];
  std::map<std::int64_t, std::vector<int>> subjects_by_term;
  if (weights.has_residual_channel && channel + 1 == std::ssize(weights.channels)) {
    const DigitCode code = choose_digit_code(values, subjects, selected_fraction_);
    max_digit_counts[channel] = std::max(max_digit_counts[channel], code.get_digit_count());
    for (const int s : subjects)
      code.for_each_term(values[s],
                         [&](std::int64_t, std::int64_t term) { subjects_by_term[term].push_back(s); });
  } else {
    for (const int s : subjects) subjects_by_term[values[s]].push_back(s);
  }
  // The half-precision kernel needs a segment in each set, even that of an empty fold.
  if (subjects.empty() && weights.uses_half) subjects_by_term[0] = {0};
  for (const auto& [term, members] : subjects_by_term) {
    const std::size_t max_count = weights.uses_half && split >= 0 ? kernels::kMaxHalfCount : members.size();
    for (std::size_t first = 0; first < members.size(); first += max_count) {
      add_segment(std::span(members).subspan(first, std::min(max_count, members.size() - first)),
                  static_cast<int>(term), split);
    }
  }
  first_segment.push_back(static_cast<std::int32_t>(segments.size()) - 1);
}

void SegmentPlan::add_segment(std::span<const int> subjects, int weight, int split) {
  const std::size_t first_slot = subject_in_slot.size();
  const int end_step = get_step_count() +
                       kernels::divide_rounding_up(static_cast<int>(subjects.size()), kernels::kStepSubjects);
  subject_in_slot.insert(subject_in_slot.end(), subjects.begin(), subjects.end());
  subject_in_slot.resize(static_cast<std::size_t>(end_step) * kernels::kStepSubjects, -1);
  occupied.resize(static_cast<std::size_t>(end_step) * kernels::kStepWords);
  for (std::size_t slot = first_slot; slot < first_slot + subjects.size(); ++slot)
    occupied[slot / 32] |= 1U << slot % 32;
  segments.back().weight = weight;
  segments.push_back({end_step, 0});
  split_of_segment.push_back(split);
}

}  // namespace episweep::gpu
