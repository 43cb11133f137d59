#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "cohort/folds.hpp"
#include "risk/risk_scores.hpp"
#include "search/problem.hpp"

namespace episweep::test {

// A cell rule with a score. `cox` stands for all methods that share them, and so on.
enum class Statistic { mdr, cox, gmdr, qmdr, surv };
inline constexpr std::array kStatistics = {Statistic::mdr, Statistic::cox, Statistic::gmdr, Statistic::qmdr,
                                           Statistic::surv};

struct StudyRecipe {
  std::string name = "plain";
  Statistic statistic = Statistic::mdr;
  int subjects = 300;
  int variants = 12;
  int folds = 5;
  int repeats = 1;
  int em_iterations = 0;
  double case_share = 0.5;
  double residual_offset = 0;
  double lowest_maf = 0.05;
  double highest_maf = 0.5;
  double missing_in_cases = 0;
  double missing_in_controls = 0;
  int complete_every = 0;   // every such variant has no missing calls
  int duplicate_every = 0;  // every such variant repeats the one before it
  int monomorphic_every = 0;
  bool missing_is_a_level = false;
  bool strong_effect = false;
  bool heavy_tails = false;
  bool few_values = false;  // residuals and times with many ties
  bool uneven_folds = false;
  bool stratified_folds = false;
  std::vector<int> factor_levels = {};
  std::uint64_t seed = 1;
};

// A seeded study, in the plain form that the naive reference reads and in the engine's form.
struct RandomStudy {
  explicit RandomStudy(const StudyRecipe& recipe);

  Problem problem() const { return {variables, risk, folds, recipe.em_iterations}; }

  StudyRecipe recipe;
  std::vector<std::vector<int>> genotypes;  // [variable][subject], -1 for missing
  std::vector<double> residuals;            // for surv, +1 for an event and -1 otherwise
  std::vector<double> times;
  std::vector<Variable> variables;
  RiskScores risk;
  Folds folds;
};

std::string name_of(Statistic statistic);

}  // namespace episweep::test
