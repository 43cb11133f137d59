#include "io/subjects/sex_adjustment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "episweep/error.hpp"
#include "io/subjects/roles.hpp"
#include "io/text/text.hpp"

namespace episweep {

void require_sex_adjustment(std::string_view variant, const Join& join, const Phenotype& phenotype,
                            std::span<const int> subjects) {
  if (std::ranges::any_of(phenotype.covariates, is_named_like_sex, &Covariate::name)) return;
  std::string hint = "Add a column named sex to `covariates` or `covar`";
  if (const std::optional<JoinedColumn> sex = join.find_sex_column()) {
    const auto is_known = [&](int subject) { return !is_missing_value((*sex)[subject]); };
    const auto has_first_sex = [&](int subject) { return (*sex)[subject] == (*sex)[subjects.front()]; };
    if (is_known(subjects.front()) && std::ranges::all_of(subjects, has_first_sex)) return;
    if (std::ranges::any_of(subjects, is_known))
      hint = fmt::format("Add {} to `covariates`, `keep` one sex", sex->cells.name());
  }
  throw InputError(fmt::format(
      "Variant '{}' is on chromosome X or Y, where a trait that differs by sex gives false interactions. {}, "
      "or leave "
      "these variants out with `chr` or `exclude`. If chromosomes 23 and 24 are autosomes, set `chr_set`.",
      variant, hint));
}

}  // namespace episweep
