#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/search.hpp"
#include "support/naive_mdr.hpp"

// The whole engine against the naive reference.
namespace episweep::test {
namespace {

constexpr double kClose = 1e-9;

struct NaiveModel {
  std::vector<naive::Labels> labels;  // by split
  std::vector<double> training_scores;
  Model model;
};

double naive_test_score(const RandomStudy& study, const std::vector<naive::Labels>& labels_by_split) {
  double sum = 0;
  for (int repeat = 0; repeat < study.folds.repeats(); ++repeat) {
    naive::Labels held_out;
    for (const int s : naive::everyone(study)) {
      held_out.push_back(labels_by_split[repeat * study.folds.count + study.folds.of_subject[repeat][s]][s]);
    }
    sum += naive::score(study, held_out, naive::everyone(study));
  }
  return sum / study.folds.repeats();
}

std::map<std::vector<std::string>, NaiveModel> naive_models(const RandomStudy& study, int order) {
  std::map<std::vector<std::string>, NaiveModel> models;
  for (const auto& variables : naive::combinations(static_cast<int>(study.variables.size()), order)) {
    NaiveModel fit;
    for (const int variable : variables) fit.model.variants.push_back(study.variables[variable].name());
    for (int split = 0; split < study.folds.splits(); ++split) {
      const naive::Subjects training = naive::training_subjects(study, split);
      fit.labels.push_back(naive::label(study, variables, training));
      fit.training_scores.push_back(naive::score(study, fit.labels.back(), training));
      fit.model.train += fit.training_scores.back() / study.folds.splits();
    }
    const naive::Labels overall = naive::label(study, variables, naive::everyone(study));
    fit.model.typed = study.recipe.subjects - static_cast<int>(std::ranges::count(overall, -1));
    fit.model.overall = naive::score(study, overall, naive::everyone(study));
    fit.model.test = naive_test_score(study, fit.labels);
    models[fit.model.variants] = fit;
  }
  return models;
}

void expect_order_matches(const RandomStudy& study, const OrderResult& result) {
  auto models = naive_models(study, result.order);
  std::vector<naive::Labels> winners_labels;
  double cv_train = 0;
  for (int split = 0; split < study.folds.splits(); ++split) {
    // Names are single digits, so the map is in input order.
    NaiveModel* winner = &models.begin()->second;
    for (auto& [names, fit] : models) {
      if (fit.training_scores[split] > winner->training_scores[split] + kClose) winner = &fit;
    }
    ++winner->model.cvc;
    winners_labels.push_back(winner->labels[split]);
    cv_train += winner->training_scores[split] / study.folds.splits();
    EXPECT_EQ(result.fold_winners[split].variants, winner->model.variants);
  }
  EXPECT_NEAR(result.cv_train, cv_train, kClose);
  EXPECT_NEAR(result.cv_test, naive_test_score(study, winners_labels), kClose);

  EXPECT_EQ(result.combinations, models.size());
  ASSERT_EQ(result.top.size(), models.size());
  EXPECT_TRUE(std::ranges::is_sorted(result.top, std::greater{}, &Model::train));
  for (const Model& model : result.top) {
    const Model& expected = models.at(model.variants).model;
    EXPECT_EQ(model.typed, expected.typed);
    EXPECT_EQ(model.cvc, expected.cvc);
    EXPECT_NEAR(model.train, expected.train, kClose);
    EXPECT_NEAR(model.test, expected.test, kClose);
    EXPECT_NEAR(model.overall, expected.overall, kClose);
    EXPECT_LE(std::tie(model.cvc, model.test), std::tie(result.best.cvc, result.best.test));
  }
}

class ReferenceTest : public testing::TestWithParam<Statistic> {
 protected:
  static void expect_match(StudyRecipe recipe, std::vector<int> orders) {
    SCOPED_TRACE(recipe.name);
    recipe.statistic = GetParam();
    if (recipe.statistic == Statistic::surv) recipe.em_iterations = 0;
    const RandomStudy study(recipe);
    const Problem problem = study.problem();
    Config config;
    config.orders = std::move(orders);
    config.top = 1000;
    config.backend = BackendChoice::cpu;
    const Results results = search(problem, config);
    for (const OrderResult& order : results.orders) expect_order_matches(study, order);
    EXPECT_EQ(results.best, std::ranges::max_element(results.orders, {}, [](const OrderResult& order) {
                              return std::pair(order.cv_test, order.best.cvc);
                            })->best);
  }
};

TEST_P(ReferenceTest, CompleteData) {
  expect_match({.subjects = 90, .variants = 5, .folds = 3, .repeats = 2, .duplicate_every = 4}, {1, 2, 3});
  expect_match({.name = "ties", .subjects = 90, .variants = 5, .folds = 3, .few_values = true}, {2, 5});
  expect_match({.name = "many folds", .subjects = 80, .variants = 3, .folds = 18, .heavy_tails = true}, {2});
}

TEST_P(ReferenceTest, MissingCalls) {
  for (const int iterations : {0, 1, 30}) {
    expect_match({.subjects = 90,
                  .variants = 3,
                  .em_iterations = iterations,
                  .missing_in_cases = 0.25,
                  .missing_in_controls = 0.1,
                  .complete_every = 3,
                  .factor_levels = {5}},
                 {1, 2, 3});
  }
}

INSTANTIATE_TEST_SUITE_P(All, ReferenceTest, testing::ValuesIn(kStatistics),
                         [](const auto& info) { return name_of(info.param); });

}  // namespace
}  // namespace episweep::test
