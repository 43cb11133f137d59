#pragma once

#include <span>
#include <vector>

#include "study/analysis.hpp"
#include "study/outcome.hpp"

namespace episweep::study {

// Draws one data set, and searches it with each analysis on the calling thread.
std::vector<Outcome> analyse_data_set(const Scenario& scenario, std::span<const Analysis> analyses);

}  // namespace episweep::study
