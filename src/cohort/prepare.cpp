#include "cohort/prepare.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "cohort/filters.hpp"
#include "cohort/missing_policy.hpp"
#include "config/methods.hpp"
#include "config/nearest.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

[[noreturn]] void refuse_required(const Cohort& cohort, std::string_view name) {
  for (const Dropped& step : cohort.dropped_variants) {
    for (std::size_t i = 0; i < step.names.size(); ++i) {
      if (step.names[i] != name) continue;
      throw InputError(
          fmt::format("'{}' in `require` is among the dropped variants {}. Take it out of `require`, or "
                      "relax the filter.",
                      name, step.reason));
    }
  }
  std::vector<std::string> names(cohort.variables.size());
  std::ranges::transform(cohort.variables, names.begin(), &Variable::name);
  const std::optional<std::string> meant = nearest(name, names);
  throw InputError(fmt::format("There is no variant or factor '{}' for `require`. {}.", name,
                               meant
                                   ? fmt::format("The nearest is '{}'", *meant)
                                   : fmt::format("Write it as the genotypes do, like '{}'", names.front())));
}

std::vector<int> find_required(const Cohort& cohort, const std::vector<std::string>& names) {
  std::set<std::string_view> unseen(names.begin(), names.end());
  std::vector<int> required;
  for (int index = 0; index < std::ssize(cohort.variables); ++index) {
    if (unseen.erase(cohort.variables[index].name()) > 0) required.push_back(index);
  }
  if (!unseen.empty()) refuse_required(cohort, *unseen.begin());
  return required;
}

}  // namespace

void prepare(Cohort& cohort, const Config& config) {
  if (config.mind) apply_mind(cohort, *config.mind);
  // Before `geno`, so that empty columns do not raise the median.
  drop_constant_variables(cohort, "Check the genotypes and `missing_genotypes`");
  apply_geno(cohort, config.geno);
  if (config.maf) apply_maf(cohort, *config.maf);
  apply_missing_policy(cohort, config.missing.value());
  if (!has_version_1_defaults(config) && drop_separated_subjects(cohort))
    drop_constant_variables(cohort, "Merge the levels of the covariates");
  cohort.required = find_required(cohort, config.require);
  spdlog::info("Analysing {} variants in {}", cohort.variables.size(), cohort.phenotype.summary());
}

}  // namespace episweep
