#pragma once

#include <optional>
#include <vector>

#include "search/problem.hpp"
#include "simulate/scenario.hpp"

namespace episweep::study {

// In the order of `penetrance`. One that is not finite is absent.
using LogOddsRatios = std::vector<std::optional<double>>;

// Whether a study follows the odds ratios of this scenario: case/control, with one to three causal loci.
bool has_odds_ratios(const Scenario& scenario);

LogOddsRatios true_log_odds_ratios(const Scenario& scenario);

// As in the cells.tsv of a run. All are absent if a causal variant was dropped.
LogOddsRatios estimate_log_odds_ratios(const Problem& problem, const Items& causal);

}  // namespace episweep::study
