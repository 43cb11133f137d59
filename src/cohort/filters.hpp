#pragma once

#include <optional>
#include <string_view>

#include "cohort/cohort.hpp"

namespace episweep {

// As in PLINK, a rate or frequency that equals its limit passes. `mind` and `maf` take no notice of factors.
void apply_mind(Cohort& cohort, double limit);
void apply_geno(Cohort& cohort, std::optional<double> limit);
void apply_maf(Cohort& cohort, double limit);

void drop_constant_variables(Cohort& cohort, std::string_view remedy);

// See Phenotype::find_separated_subjects. Returns whether it dropped any.
bool drop_separated_subjects(Cohort& cohort);

}  // namespace episweep
