#pragma once

#include "io/genotype_files.hpp"

namespace episweep {

// The .ped in `table`, with the .map beside it.
std::unique_ptr<GenotypeFiles> open_ped(Config& config, VariantFilter& filter);

// The .tped in `table`, with the .tfam beside it.
std::unique_ptr<GenotypeFiles> open_tped(Config& config, VariantFilter& filter);

}  // namespace episweep
