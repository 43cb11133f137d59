#pragma once

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"

namespace episweep {

// Reads the genotypes, joins `pheno` and `covar`, and applies the filters that go by name. docs/input.md
// describes the formats. The trait is of the kind that `method` needs, if that is set.
Cohort read_cohort(const Config& config);

}  // namespace episweep
