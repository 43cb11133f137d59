#include "cuda/tensor/tensor_weights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "score/scores.hpp"
#include "screen/cutoffs.hpp"

namespace episweep::gpu {
namespace {

constexpr double kRoundoff = 1.1 * 0x1p-11;  // of half precision, with the higher-order terms
constexpr float kPassAll = -std::numeric_limits<float>::infinity();

// The closest fraction with both terms at most kMaxHalfWeight.
std::array<int, 2> approximate_ratio(const std::array<int, 2>& weights) {
  const int larger = weights[1] > weights[0] ? 1 : 0;
  const double ratio = static_cast<double>(weights[1 - larger]) / weights[larger];
  std::array<int, 2> best{};
  double min_error = std::numeric_limits<double>::infinity();
  for (int denominator = kernels::kMaxHalfWeight; denominator > kernels::kMaxHalfWeight / 2; --denominator) {
    const int numerator = std::max(1, static_cast<int>(std::lround(ratio * denominator)));
    const double error = std::abs(static_cast<double>(numerator) / denominator - ratio);
    if (error >= min_error) continue;
    min_error = error;
    best[larger] = denominator;
    best[1 - larger] = numerator;
  }
  return best;
}

// How far rounding may lower a cutoff, in standard deviations of a null statistic. That multiplies the
// candidates, which only a search with many more combinations than candidates can afford.
double choose_rounding_allowance(const Problem& problem, int order) {
  const auto combination_count = static_cast<double>(problem.combinations(order).value_or(INT64_MAX));
  return std::clamp(std::log(combination_count / 1e5) / 20, 0.03, 0.5);
}

}  // namespace

TensorWeights::TensorWeights(const Problem& problem, int order, const ScreenWeights& weights,
                             bool may_use_half)
    : kind(weights.kind == BoundKind::any_split_t ? BoundKind::t : weights.kind),
      third_plane(weights.third_plane),
      uses_half(may_use_half && kind == BoundKind::accuracy),
      has_residual_channel(weights.channels().has_sum),
      prefix_cell_count_(static_cast<int>(std::pow(third_plane == ThirdPlane::level ? 4 : 3, order - 2))) {
  if (kind == BoundKind::t) {
    channels.emplace_back(problem.study().subjects, 1);
  } else if (kind != BoundKind::weighted_accuracy) {
    add_class_channel(problem.study(), weights);
  }
  if (has_residual_channel) add_residual_channel(problem, order, weights);
  sum_splits(problem.study(), weights);
  if (kind == BoundKind::t && third_plane == ThirdPlane::missing) estimate_typed_mean_shift(problem, order);
}

void TensorWeights::add_class_channel(const Study& study, const ScreenWeights& weights) {
  const std::array<int, 2> exact = {-weights.class_weights[0], weights.class_weights[1]};
  const std::array<int, 2> used = uses_half ? approximate_ratio(exact) : exact;
  std::vector<std::int32_t>& channel = channels.emplace_back(study.subjects);
  for (int s = 0; s < study.subjects; ++s) channel[s] = study.positive[s] != 0 ? used[1] : -used[0];
  const double max_ratio =
      std::max(static_cast<double>(used[0]) / exact[0], static_cast<double>(used[1]) / exact[1]);
  lost_unit = static_cast<float>(max_ratio * (uses_half ? 1.01 * kernels::kHalfUnit : 1.00001));
}

void TensorWeights::add_residual_channel(const Problem& problem, int order, const ScreenWeights& weights) {
  const Study& study = problem.study();
  const auto residuals = std::span(weights.sum_weights).first(study.subjects);
  double squares = 0;
  for (const double residual : residuals) squares += residual * residual;
  // Uniform errors have a norm of step x sqrt(n / 12), and an absolute sum of step x n / 4.
  const double step = std::max(1.0, choose_rounding_allowance(problem, order) * std::sqrt(squares) /
                                        study.subjects * (kind == BoundKind::t ? std::sqrt(12) : 1));
  std::vector<std::int32_t>& channel = channels.emplace_back();
  for (const double residual : residuals) {
    channel.push_back(static_cast<std::int32_t>(std::lround(residual / step)));
    // `residual` is itself a rounded value.
    const double error = std::abs(channel.back() - residual / step) + 0.501 / step;
    error_sum_ += error;
    error_norm_ += error * error;
  }
  error_norm_ = std::sqrt(error_norm_);
  sum_tolerance_ = weights.sum_tolerance / step;
  if (kind == BoundKind::sum_rule_accuracy) return;
  scale_unit_ = kind == BoundKind::t ? weights.scale_unit / step / step : 1 / step;
  lost_unit = static_cast<float>(1.00001 * scale_unit_);
  if (kind != BoundKind::t) return;
  double raw_squares = 0;
  for (const std::int64_t value : problem.risk().values)
    raw_squares += std::pow(static_cast<double>(value), 2);
  square_noise_ = 4 * compute_rounding_noise(raw_squares, study.subjects, study.square_unit) *
                  std::pow(weights.sum_factor / step, 2);
}

void TensorWeights::sum_splits(const Study& study, const ScreenWeights& weights) {
  held_out_.resize(study.splits());
  const bool is_scaled_by_class = kind == BoundKind::accuracy || kind == BoundKind::sum_rule_accuracy;
  for (int s = 0; s < study.subjects; ++s) {
    const auto add_subject = [&](Totals& totals) {
      for (std::size_t i = 0; i < channels.size(); ++i) totals.sums[i] += channels[i][s];
      ++totals.class_counts[study.positive[s]];
      totals.scale += is_scaled_by_class ? std::abs(channels[0][s]) : weights.scale[s] * scale_unit_;
    };
    add_subject(all_subjects_);
    for (int repeat = 0; repeat < study.repeats; ++repeat)
      add_subject(held_out_[study.held_out_split(repeat, s)]);
  }
}

// A balanced accuracy of (1 + gain) / 2 needs spread + imbalance >= gain x scale (see AccuracyBound).
kernels::SplitLimit TensorWeights::compute_accuracy_limit(int split, double cutoff) const {
  const Totals& held_out = held_out_[split];
  const bool has_missing = third_plane == ThirdPlane::missing;
  const double gain = std::min(2 * cutoff - 1, 2.0);
  kernels::SplitLimit limit{};
  limit.threshold = kPassAll;
  if (gain <= 0) return limit;

  const double error = kind == BoundKind::weighted_accuracy ? error_sum_ : 0;
  double threshold = gain * (all_subjects_.scale - held_out.scale - error) - 2 * error;
  if (!has_missing) threshold -= std::abs(all_subjects_.sums[0] - held_out.sums[0]);
  threshold -= 1e-5 * all_subjects_.scale;  // float rounding
  if (uses_half) {
    const int segment_count = kernels::divide_rounding_up(held_out.class_counts[0], kernels::kMaxHalfCount) +
                              kernels::divide_rounding_up(held_out.class_counts[1], kernels::kMaxHalfCount);
    const int addition_count = (third_plane == ThirdPlane::level ? 16 : 9) + prefix_cell_count_;
    const int use_count = has_missing ? 2 : 4;
    const int rounding_count =
        use_count * (segment_count + 1) + (has_missing ? 2 * addition_count + 4 : addition_count + 13);
    threshold -=
        kRoundoff * (rounding_count * std::abs(threshold) + use_count * segment_count * held_out.scale) + 1;
    // Past this many roundings, the higher-order terms are not covered.
    if (rounding_count > 150) return limit;
    threshold *= kernels::kHalfUnit;
  }
  limit.threshold = static_cast<float>(threshold);
  limit.lost_factor = static_cast<float>(gain);
  limit.label_margin = static_cast<float>(1.00001 * (error_sum_ + sum_tolerance_));
  return limit;
}

// The estimate decides only how tight the bound is, so some variables stand for all.
void TensorWeights::estimate_typed_mean_shift(const Problem& problem, int order) {
  constexpr int kMaxSampleSize = 256;
  const std::vector<std::int32_t>& residuals = channels.back();
  const double mean = all_subjects_.sums[1] / all_subjects_.sums[0];
  const int sample_size = std::min(problem.size(), kMaxSampleSize);
  for (int i = 0; i < sample_size; ++i) {
    const Variable& variable = problem.variables()[std::int64_t{i} * problem.size() / sample_size];
    double distance = 0;
    variable.for_each_in(variable.levels(), [&](int s) { distance += residuals[s] - mean; });
    typed_mean_shift_ -=
        distance / std::max(variable.subjects() - variable.missing(), 1) * order / sample_size;
  }
}

// `cutoff` and `sum_cutoff` come from `screen_cutoffs`.
kernels::SplitLimit TensorWeights::compute_t_limit(int split, float cutoff, float sum_cutoff) const {
  const double subject_count = all_subjects_.sums[0] - held_out_[split].sums[0];
  const double divisor = std::max(subject_count, 1.0);
  const double mean = (all_subjects_.sums[1] - held_out_[split].sums[1]) / divisor + typed_mean_shift_;
  const double squares =
      std::max(0.9999 * (all_subjects_.scale - held_out_[split].scale) - square_noise_, 0.0);
  // Any slope gives a true bound. That of the chord between the two proportions, at the cutoff, gives the
  // tightest.
  const auto get_deviation = [](double proportion) { return std::sqrt(proportion * (1 - proportion)); };
  const double slope = (get_deviation(kernels::kMiddleProportion) - get_deviation(kernels::kTailProportion)) /
                       (kernels::kMiddleProportion - kernels::kTailProportion);
  const double t =
      std::max<double>(std::min(cutoff, sum_cutoff / static_cast<float>(held_out_.size())), 1e-6);
  kernels::SplitLimit limit{};
  limit.sum_cutoff = sum_cutoff;
  limit.cutoff = cutoff;
  limit.mean = static_cast<float>(mean);
  limit.chord_slope = static_cast<float>(slope * std::sqrt(squares / divisor / (1 + divisor / (t * t))));
  limit.subject_count = static_cast<float>(subject_count);
  limit.squares = static_cast<float>(squares);
  // Subtracting the mean in floats is one more rounding of each weight.
  limit.error_norm =
      static_cast<float>(1.00001 * error_norm_ + 1e-6 * std::abs(mean) * std::sqrt(subject_count));
  return limit;
}

std::vector<kernels::SplitLimit> TensorWeights::compute_split_limits(std::span<const double> cutoffs) const {
  std::vector<float> lowered(cutoffs.size());
  if (kind == BoundKind::t) {
    screen_cutoffs(cutoffs, lowered);
  } else {
    lowered = split_cutoffs(cutoffs);
  }
  std::vector<kernels::SplitLimit> limits(held_out_.size());
  for (int split = 0; split < std::ssize(limits); ++split) {
    limits[split] = kind == BoundKind::t ? compute_t_limit(split, lowered[split], lowered.back())
                                         : compute_accuracy_limit(split, lowered[split]);
  }
  return limits;
}

bool is_small_cohort_bound_tight(const Study& study) {
  if (choose_bound(study) != BoundKind::accuracy) return true;
  std::vector<int> fold_sizes(study.folds);
  for (int s = 0; s < study.subjects; ++s) ++fold_sizes[study.fold_of[s]];
  const int fold_size = std::ranges::max(fold_sizes);
  const double margin =
      kRoundoff * 4 * (kernels::divide_rounding_up(fold_size, kernels::kMaxHalfCount) + 1) * fold_size;
  // Half of the standard deviation of a null table's spread, which is 0.6 sqrt(n).
  return margin <= 0.3 * std::sqrt(study.subjects);
}

}  // namespace episweep::gpu
