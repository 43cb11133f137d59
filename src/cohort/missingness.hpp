#pragma once

#include <optional>
#include <vector>

#include "cohort/cohort.hpp"

namespace episweep {

// How many variables each subject lacks: of one kind, or else of both.
std::vector<int> missing_per_subject(const Cohort& cohort, std::optional<Variable::Kind> kind = {});

// Whether cases and controls (for survival, events and censored subjects) lack calls at different rates.
struct MissingnessByClass {
  double in_cases = 0;  // the share of all their calls
  double in_controls = 0;
  bool differs_overall = false;
  std::vector<int> differs_at;  // indices into `variables`
};

// Needs subjects of both classes. Each of the two tests raises a false alarm in under 1% of studies.
MissingnessByClass compare_missingness(const Cohort& cohort);

}  // namespace episweep
