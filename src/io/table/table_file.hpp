#pragma once

#include "io/genotype_files.hpp"

namespace episweep {

// A table with a row per subject, such as a PLINK .raw.
std::unique_ptr<GenotypeFiles> open_table(Config& config, VariantFilter& filter);

}  // namespace episweep
