#pragma once

#include <string>

#include "predict/prediction.hpp"

// docs/predict.md describes the files.
namespace episweep {

std::string predictions_tsv(const NewCohort& cohort, const Prediction& prediction);
std::string prediction_json(const StoredModel& model, const NewCohort& cohort, const Prediction& prediction,
                            const std::vector<std::string>& warnings);
// For a person to read.
std::string prediction_summary(const StoredModel& model, const Prediction& prediction);

}  // namespace episweep
