#pragma once

#include "episweep/config.hpp"

namespace episweep {

// Throws an InputError unless there is exactly one of `table`, `bfile` and `vcf`.
void check_genotypes(const Config& config);

// Throws an InputError for settings that are each valid but contradict each other.
void check_agreement(const Config& config);

}  // namespace episweep
