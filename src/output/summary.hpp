#pragma once

#include <string>

#include "episweep/results.hpp"

namespace episweep {

// A short table of each order's best model and what the tests say of the best of all, for a person to read.
std::string summary(const Results& results);

}  // namespace episweep
