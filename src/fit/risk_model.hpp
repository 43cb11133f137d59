#pragma once

#include <optional>

#include "cohort/phenotype.hpp"
#include "episweep/config.hpp"
#include "episweep/results.hpp"
#include "risk/risk_scores.hpp"

namespace episweep {

struct RiskModel {
  RiskScores scores;
  std::optional<NullModel> null_model;  // absent for mdr and surv
};

// `config.method` must be set and suit the phenotype. The order of the subjects changes no bit of any score.
// Throws an InputError if the null model cannot be fitted or cannot tell the subjects apart.
RiskModel fit_risk_model(const Phenotype& phenotype, const Config& config);

// `fit_risk_model` logs these too. A job with a stored model repeats them, as they belong in its results.
void log_null_model_warnings(const NullModel& model, const Phenotype& phenotype, const Config& config);

}  // namespace episweep
