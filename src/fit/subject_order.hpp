#pragma once

#include <vector>

#include "cohort/phenotype.hpp"

namespace episweep {

// The subjects, sorted by all that the phenotype holds of them. A fit in this order rounds the same way
// whatever the order of the user's file.
std::vector<int> canonical_order(const Phenotype& phenotype);

Phenotype reordered(Phenotype phenotype, const std::vector<int>& order);

}  // namespace episweep
