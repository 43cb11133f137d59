#include "study/replicate.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "cohort/folds.hpp"
#include "cohort/prepare.hpp"
#include "engine/conclusion.hpp"
#include "engine/engine.hpp"
#include "episweep/error.hpp"
#include "fit/risk_model.hpp"
#include "output/safe_text.hpp"
#include "simulate/draw_cohort.hpp"
#include "study/odds_ratios.hpp"

namespace episweep::study {
namespace {

Results search_whole(const Problem& problem, const Config& config) {
  Engine engine(problem, config);
  Schedule schedule(problem, config);
  while (const std::optional<Task> task = schedule.take(engine.appetite()))
    schedule.complete(engine.run(*task));
  return conclude(problem, config, schedule.state());
}

// Holds what the analyses of one data set can share.
class DataSet {
 public:
  explicit DataSet(const Scenario& scenario) : scenario_(scenario), causal_(scenario.causal_names()) {}

  // The steps of `episweep run`, from the cohort as it is read.
  Outcome analyse(const Analysis& analysis) {
    const Config config = analysis.config_for(scenario_);
    Cohort cohort = drawn(analysis.unmasked);
    if (config.covariates.empty()) cohort.phenotype.covariates.clear();
    prepare(cohort, config);
    const Folds folds = folds_of(cohort, config);
    const RiskModel risk = fit_risk_model(cohort.phenotype, config);
    const Problem problem(cohort.variables, risk.scores, folds,
                          config.missing == MissingPolicy::em ? config.em_iterations : 0, cohort.required);
    const Results results = search_whole(problem, config);
    return {.failure = {},
            .best = join_names(results.best.variants),
            .found = results.best.variants == causal_,
            .cvc = results.best.cvc,
            .train = results.best.train,
            .test = results.best.test,
            .p_value = results.p_value,
            .log_odds_ratios =
                has_odds_ratios(scenario_) ? estimate_log_odds_ratios(problem, causal_) : LogOddsRatios{}};
  }

 private:
  const Cohort& drawn(bool unmasked) {
    if (!cohorts_.contains(unmasked)) {
      Scenario scenario = scenario_;
      if (unmasked) scenario.missing_rate = {0};
      cohorts_[unmasked] = draw_cohort(scenario);
    }
    return cohorts_[unmasked];
  }

  Folds folds_of(const Cohort& cohort, const Config& config) {
    if (!cohort.dropped_subjects.empty()) return assign_folds(cohort, config);
    const std::pair size(config.folds, config.repeats);
    if (!folds_.contains(size)) folds_.emplace(size, assign_folds(cohort, config));
    return folds_.at(size);
  }

  const Scenario& scenario_;
  Items causal_;
  std::map<bool, Cohort> cohorts_;              // by whether it is unmasked
  std::map<std::pair<int, int>, Folds> folds_;  // of all subjects
};

}  // namespace

std::vector<Outcome> analyse_data_set(const Scenario& scenario, std::span<const Analysis> analyses) {
  DataSet data_set(scenario);
  std::vector<Outcome> outcomes;
  for (const Analysis& analysis : analyses) {
    try {
      outcomes.push_back(data_set.analyse(analysis));
    } catch (const InputError& error) {
      outcomes.push_back({.failure = error.what(), .best = {}});
    }
  }
  return outcomes;
}

}  // namespace episweep::study
