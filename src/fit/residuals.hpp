#pragma once

#include <string_view>

#include "fit/algebra.hpp"

namespace episweep {

// Sets to zero the residuals that are only rounding error, because a residual's sign is its subject's class.
// They must be in units in which the trait varies by about 1; `input_rounding` is the trait's own precision.
// Refuses a trait that has no other residuals.
Vector without_rounding_error(const Vector& residuals, std::string_view trait, double input_rounding = 0);

[[noreturn]] void refuse_no_variation(std::string_view trait);

}  // namespace episweep
