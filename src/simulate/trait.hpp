#pragma once

#include "cohort/phenotype.hpp"
#include "simulate/scenario.hpp"

namespace episweep {

inline constexpr int kTraitDigits = 9;  // in the files

// The subjects' trait and covariate. They depend on the genotypes only through each subject's class.
Phenotype draw_phenotype(const Scenario& scenario);

}  // namespace episweep
