#pragma once

#include <array>
#include <string_view>

#include "risk/risk_scores.hpp"

namespace episweep {

struct ScoreName {
  std::string_view name;     // in results.json
  std::string_view meaning;  // reads on from "Scores are"
  std::string_view label;    // on an axis
  double chance;
};

// In the order of the enumerators.
inline constexpr auto kScoreNames = std::to_array<ScoreName>({
    {"balanced_accuracy", "balanced accuracies; chance is 0.5", "Balanced accuracy", 0.5},
    {"weighted_balanced_accuracy", "balanced accuracies, weighted by the residuals; chance is 0.5",
     "Weighted balanced accuracy", 0.5},
    {"t", "t statistics, high against low risk; chance is 0, and a perfect split is 1e10", "t statistic", 0},
    {"log_rank", "signed log-rank statistics, high against low risk; chance is 0",
     "Signed log-rank statistic", 0},
});

constexpr std::string_view name_of(Score score) {
  return kScoreNames.at(static_cast<std::size_t>(score)).name;
}

}  // namespace episweep
