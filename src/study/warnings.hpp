#pragma once

#include "study/design.hpp"
#include "study/outcome.hpp"

// Logs why a method's figures are lower than its merits.
namespace episweep::study {

// For `orders` that leave out the planted model's, and for too few `permutations` to be significant.
void warn_of_certain_zeros(const Design& design);

void warn_of_failures(const Design& design, const OutcomeGrid& outcomes);

}  // namespace episweep::study
