#pragma once

#include <algorithm>

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"
#include "episweep/results.hpp"
#include "output/score_names.hpp"

namespace episweep::report {

inline int order_of(const Model& model) { return static_cast<int>(model.variants.size()); }

// All that the report is written from.
struct Findings {
  const Results& results;
  const Cohort& cohort;
  const Config& config;

  TraitKind kind() const { return cohort.phenotype.kind; }
  bool has_covariates() const { return !cohort.phenotype.covariates.empty(); }
  const ScoreName& score() const { return *std::ranges::find(kScoreNames, results.score, &ScoreName::name); }
  const OrderResult& best_order() const {
    return *std::ranges::find(results.orders, order_of(results.best), &OrderResult::order);
  }
};

}  // namespace episweep::report
