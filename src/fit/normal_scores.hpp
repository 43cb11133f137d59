#pragma once

#include <span>
#include <vector>

namespace episweep {

// The normal quantile of (rank - 0.5) / n for each value. Ties share their mean rank.
std::vector<double> normal_scores(std::span<const double> ascending);

}  // namespace episweep
