#pragma once

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"

namespace episweep {

// Applies `mind`, `geno`, `maf` and the `missing` policy, which must be set, drops variables with one level,
// and finds the variables of `require`. docs/filters.md describes the steps.
void prepare(Cohort& cohort, const Config& config);

}  // namespace episweep
