#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace episweep {

enum class CellRule { ratio, sum, mean, log_rank };
enum class Score { accuracy, weighted_accuracy, t, log_rank };

// One step of a walk through the subjects from the latest time to the earliest.
struct TimeStep {
  std::int32_t subject;
  bool ends_tie;  // the next subject's time is earlier
};

// All that the search knows of a trait: a method is a risk score per subject, a cell rule and a score.
struct RiskScores {
  CellRule rule = CellRule::ratio;
  Score score = Score::accuracy;
  std::vector<std::uint8_t> positive;  // r > 0; for the log-rank rule, an event

  // Fixed point, because integer sums do not depend on their order. Empty where counts are enough.
  std::vector<std::int64_t> values;
  std::vector<std::int64_t> squares;  // only for t
  double square_unit = 0;             // one unit of `squares`, in squared units of `values`
  double tolerance = 0;               // a cell's sum up to this size counts as zero

  std::vector<TimeStep> latest_first;  // only for the log-rank rule
};

RiskScores two_class_scores(std::vector<std::uint8_t> positive);
RiskScores residual_scores(CellRule rule, Score score, std::span<const double> residuals);
RiskScores log_rank_scores(std::span<const double> times, std::vector<std::uint8_t> events);

}  // namespace episweep
