#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cohort/cohort.hpp"

namespace episweep {

// A row for each dropped subject or variant, with the reason. `heading` names the first column.
std::string dropped_tsv(std::string_view heading, std::span<const Dropped> steps);

}  // namespace episweep
