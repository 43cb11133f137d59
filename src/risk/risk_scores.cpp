#include "risk/risk_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace episweep {
namespace {

constexpr double kTieTolerance = 1e-9;

// The power of two that brings `total` just under 2^61, so that no sum of rounded terms overflows.
double fixed_point_scale(double total) { return total > 0 ? std::ldexp(1.0, 60 - std::ilogb(total)) : 1; }

// Sorted first, so that the result does not depend on the order of the subjects.
double sum_of_powers(std::span<const double> values, int power) {
  std::vector<double> terms;
  terms.reserve(values.size());
  for (const double value : values) terms.push_back(power == 1 ? std::abs(value) : value * value);
  std::ranges::sort(terms);
  return std::accumulate(terms.begin(), terms.end(), 0.0);
}

}  // namespace

RiskScores two_class_scores(std::vector<std::uint8_t> positive) {
  RiskScores risk;
  risk.positive = std::move(positive);
  return risk;
}

RiskScores residual_scores(CellRule rule, Score score, std::span<const double> residuals) {
  RiskScores risk;
  risk.rule = rule;
  risk.score = score;
  const double sum_of_squares = sum_of_powers(residuals, 2);
  const double scale = fixed_point_scale(sum_of_powers(residuals, 1));
  const double square_scale = fixed_point_scale(sum_of_squares);
  risk.square_unit = scale / square_scale * scale;
  risk.tolerance = kTieTolerance * std::sqrt(sum_of_squares / static_cast<double>(residuals.size())) * scale;
  for (const double residual : residuals) {
    risk.positive.push_back(residual > 0 ? 1 : 0);
    risk.values.push_back(std::llround(residual * scale));
    if (score == Score::t) risk.squares.push_back(std::llround(residual * residual * square_scale));
  }
  return risk;
}

RiskScores log_rank_scores(std::span<const double> times, std::vector<std::uint8_t> events) {
  RiskScores risk = two_class_scores(std::move(events));
  risk.rule = CellRule::log_rank;
  risk.score = Score::log_rank;
  risk.tolerance = kTieTolerance;
  std::vector<std::int32_t> order(times.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int a, int b) { return times[a] > times[b]; });
  for (std::size_t i = 0; i < order.size(); ++i) {
    risk.latest_first.push_back({order[i], i + 1 == order.size() || times[order[i + 1]] != times[order[i]]});
  }
  return risk;
}

}  // namespace episweep
