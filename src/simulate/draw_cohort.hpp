#pragma once

#include "cohort/cohort.hpp"
#include "simulate/scenario.hpp"

namespace episweep {

// What `run` would read from the table that `simulate` writes for this scenario, covariate included.
Cohort draw_cohort(const Scenario& scenario);

}  // namespace episweep
