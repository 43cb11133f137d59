#pragma once

#include <optional>
#include <string>
#include <vector>

namespace episweep::study {

// What one analysis made of one data set.
struct Outcome {
  std::string failure;  // why there is no result; empty if there is one
  std::string best;     // the best model's variants, joined by commas
  bool found = false;   // they are exactly the causal ones
  int cvc = 0;
  double train = 0;
  double test = 0;
  std::optional<double> p_value = {};
  // Of the causal variants' cells, in the order of `penetrance`, whichever model is best. Absent unless
  // finite.
  std::vector<std::optional<double>> log_odds_ratios = {};

  bool failed() const { return !failure.empty(); }
};

// [scenario][replicate][analysis]; a data set that is still to do has no analyses.
using OutcomeGrid = std::vector<std::vector<std::vector<Outcome>>>;

}  // namespace episweep::study
