#pragma once

#include "cohort/cohort.hpp"
#include "cohort/folds.hpp"
#include "episweep/config.hpp"
#include "fit/risk_model.hpp"
#include "search/problem.hpp"
#include "store/identity.hpp"

namespace episweep {

// What a job reads, which is the same on every machine. Each member is made from those above it.
struct JobInputs {
  // Throws an InputError for bad files or settings.
  explicit JobInputs(Config settings);

  JobIdentity identity() const { return {config, hashes}; }

  Config config;  // with every default resolved
  Cohort cohort;
  Folds folds;
  InputHashes hashes;
};

// Reads the inputs with the defaults of the job that `out` holds, if `config` resumes it.
JobInputs read_job_inputs(const Config& config);

// A search that is ready to start. It writes no file.
struct Job : JobInputs {
  // Fits the risk model unless the job already has one.
  explicit Job(JobInputs inputs, std::optional<RiskModel> stored = {});

  RiskModel risk;
  Problem problem;
};

}  // namespace episweep
