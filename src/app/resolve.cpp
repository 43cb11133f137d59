#include "app/resolve.hpp"

#include <spdlog/spdlog.h>

#include "config/methods.hpp"
#include "config/run_keys.hpp"

namespace episweep {

void resolve_method(Config& config, const Cohort& cohort) {
  const Phenotype& phenotype = cohort.phenotype;
  const char* method_note = config.method ? "" : " (the default for this trait)";
  const char* missing_note = config.missing ? "" : " (the default for this method)";
  config.method = config.method.value_or(default_method(phenotype.kind, !phenotype.covariates.empty()));
  config.missing = config.missing.value_or(default_policy(*config.method));
  if (has_aft_method(config)) config.censored_residual = get_censored_residual(config);
  config.covariates.clear();
  for (const Covariate& covariate : phenotype.covariates) config.covariates.push_back(covariate.name);

  if (phenotype.kind != TraitKind::survival) config.trait = phenotype.name;
  config.case_label = cohort.case_label;
  validate(config);
  spdlog::info("Method: {}{}; missing genotypes: {}{}", facts_of(*config.method).name, method_note,
               policy_names().at(static_cast<std::size_t>(*config.missing)), missing_note);
}

}  // namespace episweep
