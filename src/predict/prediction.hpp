#pragma once

#include <optional>
#include <vector>

#include "episweep/details.hpp"
#include "fit/cell_regression.hpp"
#include "predict/new_cohort.hpp"
#include "score/scores.hpp"

namespace episweep {

// How the stored labels do on the subjects with a risk group and a trait.
struct Replication {
  Score score_kind;
  double score = 0;
  Outcomes high;
  Outcomes low;
  std::optional<GroupContrast> contrast;
};

struct Prediction {
  std::vector<Side> sides;  // of each subject
  std::optional<Replication> replication;
};

// There is no replication test if `has_discovery_subjects`, or if the cohort reproduces the stored table.
Prediction apply_model(const StoredModel& model, const NewCohort& cohort, bool has_discovery_subjects);

}  // namespace episweep
