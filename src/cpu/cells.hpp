#pragma once

#include <cstdint>
#include <span>

#include "cohort/variable.hpp"
#include "score/shape.hpp"

namespace episweep {

// Adds the variable to a table as its last axis, and moves each subject's cell along that axis.
void add_axis(const Variable& variable, TableShape& shape, std::span<std::uint32_t> cell_of);

}  // namespace episweep
