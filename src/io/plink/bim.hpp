#pragma once

#include <filesystem>
#include <utility>
#include <vector>

#include "io/variants/site.hpp"
#include "io/variants/variant_filter.hpp"

namespace episweep {

// The variants of a PLINK .bim. A site counts A1.
struct Bim {
  std::size_t variants = 0;
  std::vector<std::pair<std::size_t, Site>> admitted;  // each after its number in the file, from 0
};

// Passes the first column of a .bim, .map or .tped to VariantFilter::declare_chromosome, if the filter needs
// it.
void declare_chromosomes(const std::filesystem::path& path, VariantFilter& filter);

Bim read_bim(const std::filesystem::path& path, VariantFilter& filter);

}  // namespace episweep
