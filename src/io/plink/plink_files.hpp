#pragma once

#include "io/genotype_files.hpp"

namespace episweep {

// Filesets of .bed, .bim and .fam, with the same subjects.
std::unique_ptr<GenotypeFiles> open_plink(Config& config, VariantFilter& filter);

}  // namespace episweep
