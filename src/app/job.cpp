#include "app/job.hpp"

#include <algorithm>
#include <utility>

#include "app/resolve.hpp"
#include "cohort/prepare.hpp"
#include "config/run_keys.hpp"
#include "episweep/error.hpp"
#include "io/read_cohort.hpp"
#include "output/output_directory.hpp"

namespace episweep {
namespace {

Cohort prepared_cohort(Config& config) {
  validate(config);
  Cohort cohort = read_cohort(config);
  resolve_method(config, cohort);
  prepare(cohort, config);
  config.geno = std::min(cohort.geno, 1.0);
  return cohort;
}

Folds counted_folds(const Cohort& cohort, Config& config) {
  Folds folds = assign_folds(cohort, config);
  config.folds = folds.count;  // `fold_column` overrides it
  return folds;
}

}  // namespace

JobInputs::JobInputs(Config settings)
    : config(std::move(settings)),
      cohort(prepared_cohort(config)),
      folds(counted_folds(cohort, config)),
      hashes(hash_inputs(cohort, folds)) {}

JobInputs read_job_inputs(const Config& config) {
  if (const std::optional<JobIdentity> stored = find_job_with_earlier_defaults(config.out)) {
    Config resumed = config;
    resumed.defaults_version = stored->config.defaults_version;
    try {
      JobInputs inputs(resumed);
      // Without `force` another job is refused, and the message names only the differences that the user
      // made.
      if (!config.force || differences(*stored, inputs.identity()).empty()) return inputs;
    } catch (const InputError&) {
      // Inputs that the stored job's defaults refuse belong to another job.
      if (!config.force) throw;
    }
  }
  return JobInputs(config);
}

Job::Job(JobInputs inputs, std::optional<RiskModel> stored)
    : JobInputs(std::move(inputs)),
      risk(stored ? std::move(*stored) : fit_risk_model(cohort.phenotype, config)),
      problem(cohort.variables, risk.scores, folds,
              config.missing == MissingPolicy::em ? config.em_iterations : 0, cohort.required) {
  if (stored && risk.null_model) log_null_model_warnings(*risk.null_model, cohort.phenotype, config);
}

}  // namespace episweep
