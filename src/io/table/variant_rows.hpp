#pragma once

#include "io/genotype_files.hpp"

namespace episweep {

// Whether the header is that of a PLINK .traw or a HapMap file, which have a row per variant.
bool has_variant_rows(const Header& header);

std::unique_ptr<GenotypeFiles> open_variant_rows(std::unique_ptr<Table> table, const Config& config,
                                                 VariantFilter& filter);

}  // namespace episweep
