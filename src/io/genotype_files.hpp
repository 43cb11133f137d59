#pragma once

#include <memory>
#include <span>

#include "episweep/config.hpp"
#include "io/subjects/sheet.hpp"
#include "io/variants/variable_list.hpp"
#include "io/variants/variant_filter.hpp"

namespace episweep {

// The genotypes of a study, in one of the formats. Subjects are known first, so that variants can be read for
// the selected ones alone.
class GenotypeFiles {
 public:
  virtual ~GenotypeFiles() = default;

  virtual const Sheet& sheet() const = 0;
  // Once only. `subjects` are ascending rows of the sheet.
  virtual void read_variants(std::span<const int> subjects, VariableList& variables) = 0;
};

// For formats that give only their subjects' IDs, all on one `line`.
Sheet make_sample_sheet(std::span<const std::string> ids, const std::filesystem::path& path,
                        std::int64_t line);
// Throws an InputError that asks for `pheno` if `config` names no trait for such a file.
void require_named_trait(const Config& config, const std::filesystem::path& path);

// Opens `table`, `bfile` or `vcf`. Where `config` names no trait, names the format's own there. The files
// read the variants that the filter admits; both arguments must outlive them.
std::unique_ptr<GenotypeFiles> open_genotypes(Config& config, VariantFilter& filter);

}  // namespace episweep
