#include "screen/weights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "screen/log_rank_weights.hpp"

namespace episweep {
namespace {

// The most that the weights of one sign add up to, with room for each subject's rounding.
constexpr double kWeightBudget = (1 << 30) - kMaxSubjects;

// Factors by class that make the two classes weigh the same in a typical combination's typed subjects. Any
// factors give a true bound; these give a tight one.
std::array<double, 2> balance_classes(const Problem& problem, int order, std::span<const double> sizes) {
  const std::uint8_t* positive = problem.study().positive;
  std::array<double, 2> total{};
  std::array<double, 2> untyped{};
  for (std::size_t s = 0; s < sizes.size(); ++s) total[positive[s]] += std::abs(sizes[s]);
  for (const Variable& variable : problem.variables()) {
    variable.for_each_in(variable.levels(), [&](int s) { untyped[positive[s]] += std::abs(sizes[s]); });
  }
  if (total[0] == 0 || total[1] == 0) return {0, 0};
  std::array<double, 2> typed{};
  for (int c = 0; c < 2; ++c) {
    typed[c] = std::max(std::pow(1 - untyped[c] / total[c] / problem.size(), order), 1e-3);
  }
  const double budget = kWeightBudget * std::min(typed[0], typed[1]);
  return {budget / typed[0] / total[0], budget / typed[1] / total[1]};
}

// Under the sum rule, scores far from zero give nearly everyone one label. The accuracy bound is then tight
// only in splits where the other label's class weighs more, so the commoner label's is made lighter.
void lighten_commoner_label(const Study& study, int order, std::array<double, 2>& factors) {
  double sum = 0;
  double squares = 0;
  double positives = 0;
  for (int s = 0; s < study.subjects; ++s) {
    const auto value = static_cast<double>(study.values[s]);
    sum += value;
    squares += value * value;
    positives += study.positive[s];
  }
  constexpr double kFarFromZero = 1.5;  // standard deviations of a typical cell's sum
  if (sum * sum <= kFarFromZero * kFarFromZero * squares * std::pow(3, order)) return;
  const double others = study.subjects - positives;
  const double spread_of_ratio = std::sqrt((1 / (positives + 1) + 1 / (others + 1)) / (study.folds - 1));
  factors[sum > 0 ? 1 : 0] /= 1 + 3 * spread_of_ratio;
}

void weigh_classes(const Problem& problem, int order, ScreenWeights& weights) {
  const Study& study = problem.study();
  auto factors = balance_classes(problem, order, std::vector<double>(study.subjects, 1));
  if (weights.kind == BoundKind::sum_rule_accuracy) lighten_commoner_label(study, order, factors);
  const double shrink =
      std::max(1.0, std::max(factors[0], factors[1]) / std::numeric_limits<std::int16_t>::max());
  const auto weight = [&](int c) {
    return static_cast<std::int16_t>(std::max(1.0, std::round(factors[c] / shrink)));
  };
  weights.class_weights = {static_cast<std::int16_t>(-weight(0)), weight(1)};
  weights.group_of = problem.risk().positive;
  for (int s = 0; s < study.subjects; ++s) weights.scale[s] = weight(study.positive[s]);
}

// `values_of(row)` gives each row of the sum channel, one at a time since there may be one for every split.
// Returns the factor from those values to the channel.
template <typename ValuesOf>
double weigh_rows(int rows, ValuesOf values_of, double tolerance, ScreenWeights& weights) {
  const std::size_t subjects = weights.group_of.size();
  double factor = kWeightBudget;
  for (int row = 0; row < rows; ++row) {
    std::array<double, 2> total{};
    double squares = 1;
    double largest = 1;
    for (const double value : values_of(row)) {
      total = {total[0] + std::max(value, 0.0), total[1] + std::max(-value, 0.0)};
      squares += value * value;
      largest = std::max(largest, std::abs(value));
    }
    factor = std::min(factor, kWeightBudget / std::max({total[0], total[1], 1.0}));
    if (weights.precision == SumPrecision::tallied && weights.channels().is_tallied()) {
      constexpr double kTally = 1 << kTallyBits;
      factor = std::min(factor,
                        (0x1p31 / kTally - kTally) / std::min(kTally * largest, std::sqrt(kTally * squares)));
    }
  }
  weights.sum_weights.reserve(rows * (subjects + 1));
  for (int row = 0; row < rows; ++row) {
    double error = 1;
    for (const double value : values_of(row)) {
      weights.sum_weights.push_back(static_cast<int>(value * factor + std::copysign(0.5, value)));
      error += std::abs(weights.sum_weights.back() - value * factor) + 0.001;
    }
    weights.sum_weights.push_back(0);
    weights.sum_error = std::max(weights.sum_error, static_cast<float>(error));
  }
  // Twice over, for the rounding in the exact scorer's own comparison.
  weights.sum_tolerance = static_cast<float>(2 * tolerance * factor);
  return factor;
}

double weigh_sums(std::span<const double> values, double tolerance, ScreenWeights& weights) {
  return weigh_rows(1, [values](int) { return values; }, tolerance, weights);
}

void weigh_for_weighted_accuracy(const Problem& problem, int order, std::vector<double> values,
                                 ScreenWeights& weights) {
  const auto factors = balance_classes(problem, order, values);
  for (std::size_t s = 0; s < values.size(); ++s) values[s] *= factors[problem.study().positive[s]];
  weigh_sums(values, 0, weights);
  std::ranges::transform(weights.sum_weights, weights.scale.begin(),
                         [](int weight) { return std::abs(weight); });
}

// t does not change when the scores are centred, and then floats lose less.
void weigh_for_t(const Study& study, std::vector<double> values, ScreenWeights& weights) {
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / study.subjects;
  for (double& value : values) value -= mean;
  const double factor = weigh_sums(values, study.tolerance, weights);
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  const double unit = std::max(squares, 1.0) / (2 * kWeightBudget);
  for (int s = 0; s < study.subjects; ++s) weights.scale[s] = static_cast<int>(values[s] * values[s] / unit);
  weights.scale_unit = static_cast<float>(unit * factor * factor);
  weights.sum_factor = factor;
}

void weigh_for_log_rank(const Study& study, ScreenWeights& weights) {
  const LogRankWeights log_rank(study);
  const double factor = weigh_rows(
      study.splits(), [&](int split) { return martingale_residuals(study, split); }, study.tolerance,
      weights);
  for (int s = 0; s < study.subjects; ++s) weights.group_of[s] = 2 * log_rank.bin_of[s];
  for (const double weight : log_rank.variance_weights) {
    weights.variance_weights.push_back(static_cast<float>(weight * factor * factor));
  }
}

void describe_lanes(const Problem& problem, ScreenWeights& weights) {
  // The log-rank residuals hold only for the full risk sets.
  const bool bounds_missing = problem.has_missing() && weights.kind != BoundKind::log_rank;
  if (bounds_missing) weights.third_plane = ThirdPlane::missing;
  for (int position = 0; position < problem.size(); ++position) {
    const Variable& variable = problem.at(position);
    std::int32_t lost = 0;
    variable.for_each_in(variable.levels(), [&](int s) { lost += weights.scale[s]; });
    const bool fits =
        bounds_missing ? variable.levels() <= 3 : variable.levels() <= 4 && variable.missing() == 0;
    weights.lost_scale.push_back(fits ? lost : kUnscreened);
    if (fits && variable.levels() == 4) weights.third_plane = ThirdPlane::level;
  }
}

}  // namespace

BoundKind choose_bound(const Study& study) {
  const bool em = study.em_iterations > 0;
  if (study.score == Score::log_rank) return BoundKind::log_rank;
  if (study.score == Score::t) return em ? BoundKind::any_split_t : BoundKind::t;
  if (study.score == Score::weighted_accuracy) return BoundKind::weighted_accuracy;
  return study.rule == CellRule::sum && !em ? BoundKind::sum_rule_accuracy : BoundKind::accuracy;
}

ScreenWeights::ScreenWeights(const Problem& problem, int order, SumPrecision sum_precision)
    : kind(choose_bound(problem.study())),
      precision(sum_precision),
      group_of(problem.study().subjects),
      scale(problem.study().subjects + 1) {
  const Study& study = problem.study();
  const std::vector<double> values(problem.risk().values.begin(), problem.risk().values.end());
  switch (kind) {
    case BoundKind::sum_rule_accuracy:
      weigh_sums(values, study.tolerance, *this);
      [[fallthrough]];
    case BoundKind::accuracy:
      weigh_classes(problem, order, *this);
      break;
    case BoundKind::weighted_accuracy:
      weigh_for_weighted_accuracy(problem, order, values, *this);
      break;
    case BoundKind::t:
    case BoundKind::any_split_t:
      weigh_for_t(study, values, *this);
      break;
    case BoundKind::log_rank:
      weigh_for_log_rank(study, *this);
      break;
  }
  if (precision == SumPrecision::tallied && channels().is_tallied()) {
    for (int s = 0; s < study.subjects; ++s) tally_weights.push_back(sum_weights[s] * (1 << kTallyBits) + 1);
    tally_weights.push_back(0);
  }
  describe_lanes(problem, *this);
}

std::vector<int> counted_states(const Variable& variable) {
  std::vector<int> states(variable.states());
  std::iota(states.begin(), states.end(), 0);
  std::ranges::sort(std::span(states).first(variable.levels()), {},
                    [&](int state) { return std::pair(-variable.count(state), state); });
  states.erase(states.begin());
  return states;
}

}  // namespace episweep
