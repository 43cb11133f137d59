#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cohort/phenotype.hpp"
#include "cohort/variable.hpp"
#include "episweep/config.hpp"
#include "predict/stored_model.hpp"

namespace episweep {

// The cohort to which a model is applied. Unlike a searched one, it keeps the subjects who lack the trait.
struct NewCohort {
  std::vector<std::string> ids;
  std::vector<Variable> variables;  // in the order of the model's variants
  std::optional<Phenotype> phenotype;
  std::vector<int> phenotyped;  // the place in `ids` of each of its subjects
};

// Reads only the model's variants. Columns that `config` leaves open are those of the stored run.
NewCohort read_new_cohort(Config config, const StoredModel& model, bool inherits_covariates);

}  // namespace episweep
