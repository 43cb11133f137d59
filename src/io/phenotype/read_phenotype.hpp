#pragma once

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"
#include "io/subjects/join.hpp"

namespace episweep {

// Sets the cohort's phenotype and case label, and drops the subjects who lack the trait or a covariate.
// How a column is coded follows from all its rows, so that no subset of subjects can change its meaning.
void read_phenotype(const Join& join, const Config& config, Selection& selection, Cohort& cohort);

}  // namespace episweep
