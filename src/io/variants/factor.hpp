#pragma once

#include <span>
#include <vector>

#include "cohort/variable.hpp"
#include "io/subjects/join.hpp"

namespace episweep {

// The columns of `factors` as searched variables. Refuses more than kMaxFactorLevels.
std::vector<Variable> read_factors(const Join& join, const Config& config, std::span<const int> subjects);

}  // namespace episweep
