#pragma once

#include <optional>

#include "episweep/config.hpp"
#include "io/subjects/sheet.hpp"

namespace episweep {

// The files that describe subjects beside the genotypes.
struct SideFiles {
  std::optional<Sheet> pheno;
  std::optional<Sheet> covar;
};

// Where `config` names no trait or no covariates, names there the columns that these files offer. Of
// several columns in `pheno`, `usual_trait` comes first.
SideFiles read_side_files(Config& config, std::string_view usual_trait = {});

}  // namespace episweep
