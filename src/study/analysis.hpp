#pragma once

#include <string>
#include <vector>

#include "episweep/config.hpp"
#include "study/grid.hpp"

namespace episweep::study {

// One entry of a design's `methods`.
struct Analysis {
  std::string name;
  Config config;          // with `method` and `missing` resolved
  bool has_orders;        // if not, the order is the number of causal loci
  bool unmasked = false;  // it sees the calls that `missing_rate` hides

  // The settings of the search of one data set.
  Config config_for(const Scenario& scenario) const;
  // What defines this analysis, as flags.
  std::string flags() const;
};

// A method's settings win over the shared ones. Without `methods`, there is one with the shared settings.
std::vector<Analysis> read_analyses(const JsonObject& shared, const JsonObject& methods, TraitKind trait);

// Throws an InputError if the analysis would fail on every data set of the scenario.
void check_suits(const Analysis& analysis, const GridPoint& point);

}  // namespace episweep::study
