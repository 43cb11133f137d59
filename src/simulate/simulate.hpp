#pragma once

#include "simulate/scenario.hpp"

namespace episweep {

// Writes the data of a valid scenario to `scenario.out`, and logs the causal variants.
void simulate(const Scenario& scenario);

}  // namespace episweep
