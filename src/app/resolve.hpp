#pragma once

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"

namespace episweep {

// Fills in the settings that follow from the trait as it was read: its columns, `case`, `method` and
// `missing`. Throws an InputError if the method then cannot honour another key.
void resolve_method(Config& config, const Cohort& cohort);

}  // namespace episweep
