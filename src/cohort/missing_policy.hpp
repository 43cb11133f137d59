#pragma once

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"

namespace episweep {

// The level that `category` adds. The readers take this text for a missing call, so no real level has the
// name.
inline constexpr const char* kMissingLevel = "NA";

// Carries out the policies that change the data: `complete`, `category` and `mode`.
void apply_missing_policy(Cohort& cohort, MissingPolicy policy);

}  // namespace episweep
