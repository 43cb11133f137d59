#pragma once

#include "io/genotype_files.hpp"

namespace episweep {

// VCF or BCF files with the same samples.
std::unique_ptr<GenotypeFiles> open_vcf(const Config& config, VariantFilter& filter);

}  // namespace episweep
