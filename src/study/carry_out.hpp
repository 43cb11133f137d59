#pragma once

#include <functional>
#include <string>

#include "study/design.hpp"

namespace episweep::study {

// Analyses the data sets that the journal in `out` lacks, and writes the results there. `progress` gets the
// share that is done. Returns a short table to print.
std::string carry_out(Design design, const std::function<void(double)>& progress);

}  // namespace episweep::study
