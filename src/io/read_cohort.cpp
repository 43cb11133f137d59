#include "io/read_cohort.hpp"

#include <spdlog/spdlog.h>

#include "config/methods.hpp"
#include "io/genotype_files.hpp"
#include "io/phenotype/read_phenotype.hpp"
#include "io/subjects/given_folds.hpp"
#include "io/subjects/join.hpp"
#include "io/subjects/sex_adjustment.hpp"
#include "io/variants/factor.hpp"

namespace episweep {

Cohort read_cohort(const Config& config) {
  Config named = config;  // the files add the columns that they offer by default
  const SideFiles side_files = read_side_files(named);
  VariantFilter filter(named);
  const std::unique_ptr<GenotypeFiles> genotypes = open_genotypes(named, filter);
  const Join join(genotypes->sheet(), side_files, named);

  Cohort cohort;
  Selection selection(genotypes->sheet(), named, cohort);
  join.drop_unmatched(selection);
  join.restore_plink_ids(selection);
  read_phenotype(join, named, selection, cohort);
  if (!named.fold_column.empty()) {
    const JoinedColumn folds = join.column(named.fold_column);
    cohort.given_folds = decode_folds(folds, selection.subjects());
    cohort.given_folds_place = folds.cells.place();
  }

  VariableList variables(read_factors(join, named, selection.subjects()));
  genotypes->read_variants(selection.subjects(), variables);
  const std::optional<std::string> sex_linked_variant = filter.find_sex_linked_variant();
  std::move(filter).record(cohort);
  if (sex_linked_variant && !has_version_1_defaults(config))
    require_sex_adjustment(*sex_linked_variant, join, cohort.phenotype, selection.subjects());
  std::move(variables).move_into(cohort);
  spdlog::info("Read {} variants of {} subjects", cohort.variables.size(), cohort.subjects());
  return cohort;
}

}  // namespace episweep
