#include "fit/risk_model.hpp"

#include <gmock/gmock.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <sstream>

#include "fit/phenotypes.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

using testing::HasSubstr;

Config config_of(Method method, CensoredResidual censored_residual = CensoredResidual::raw) {
  Config config;
  config.method = method;
  config.aft_distribution = AftDistribution::weibull;
  config.censored_residual = censored_residual;
  config.raft_bounds = {-0.5, 0.25};
  return config;
}

std::string log_of(const Phenotype& phenotype, const Config& config) {
  std::ostringstream log;
  auto& sinks = spdlog::default_logger()->sinks();
  sinks.push_back(std::make_shared<spdlog::sinks::ostream_sink_st>(log));
  fit_risk_model(phenotype, config);
  sinks.pop_back();
  return log.str();
}

void expect_scores(Method method, const Phenotype& phenotype, const std::string& family, CellRule rule,
                   Score score, const std::vector<double>& risks) {
  SCOPED_TRACE(static_cast<int>(method));
  const auto [scores, null_model] = fit_risk_model(phenotype, config_of(method));
  EXPECT_EQ(null_model->family, family);
  EXPECT_EQ(scores.rule, rule);
  EXPECT_EQ(scores.score, score);
  for (std::size_t i = 0; i < risks.size(); ++i) {
    EXPECT_EQ(scores.positive[i], risks[i] > 0);
    if (rule == CellRule::ratio) continue;
    EXPECT_NEAR(static_cast<double>(scores.values[i]) / scores.values[0], risks[i] / risks[0], 1e-8);
  }
}

TEST(RiskModel, EachMethodHasItsRiskScoreRuleAndScore) {
  Phenotype phenotype = random_survival(80);
  const std::vector<double> martingale = fit_cox(phenotype).residuals;
  expect_scores(Method::cox, phenotype, "cox", CellRule::sum, Score::accuracy, martingale);
  expect_scores(Method::qcox, phenotype, "cox", CellRule::mean, Score::t, martingale);
  expect_scores(Method::gmdr, phenotype, "cox", CellRule::sum, Score::weighted_accuracy, martingale);

  std::vector<double> early = fit_family("weibull", phenotype).residuals;
  for (double& risk : early) risk = -risk;
  expect_scores(Method::aft, phenotype, "weibull", CellRule::sum, Score::accuracy, early);
  expect_scores(Method::daft, phenotype, "weibull", CellRule::ratio, Score::accuracy, early);
  expect_scores(Method::qaft, phenotype, "weibull", CellRule::mean, Score::t, early);
  for (double& risk : early) risk = std::clamp(risk, -0.5, 0.25);
  expect_scores(Method::raft, phenotype, "weibull", CellRule::sum, Score::accuracy, early);

  phenotype.kind = TraitKind::quantitative;
  const std::vector<double> linear = fit_linear(phenotype).residuals;
  expect_scores(Method::qmdr, phenotype, "linear", CellRule::mean, Score::t, linear);
  expect_scores(Method::gmdr, phenotype, "linear", CellRule::sum, Score::weighted_accuracy, linear);

  phenotype.kind = TraitKind::two_class;
  phenotype.values.clear();
  expect_scores(Method::gmdr, phenotype, "logistic", CellRule::sum, Score::weighted_accuracy,
                fit_logistic(phenotype).residuals);
}

TEST(RiskModel, MdrAndSurvFitNothing) {
  const Phenotype phenotype = survival({2, 3, 1}, {1, 0, 1});
  for (const Method method : {Method::mdr, Method::surv}) {
    const RiskModel model = fit_risk_model(phenotype, config_of(method));
    EXPECT_FALSE(model.null_model);
    EXPECT_EQ(model.scores.positive, phenotype.is_case);
    EXPECT_EQ(model.scores.rule, method == Method::mdr ? CellRule::ratio : CellRule::log_rank);
  }
}

TEST(RiskModel, SubjectOrderChangesNoBit) {
  Phenotype forward = random_survival(333);
  Phenotype backward = forward;
  std::ranges::reverse(backward.values);
  std::ranges::reverse(backward.is_case);
  for (Covariate& covariate : backward.covariates) std::ranges::reverse(covariate.values);
  for (const auto& [method, kind] : {std::pair{Method::qcox, TraitKind::survival},
                                     {Method::qaft, TraitKind::survival},
                                     {Method::gmdr, TraitKind::two_class},
                                     {Method::qmdr, TraitKind::quantitative}}) {
    forward.kind = backward.kind = kind;
    const RiskModel expected = fit_risk_model(forward, config_of(method));
    RiskModel result = fit_risk_model(backward, config_of(method));
    std::ranges::reverse(result.scores.values);
    EXPECT_EQ(result.scores.values, expected.scores.values);
    EXPECT_EQ(result.null_model, expected.null_model);
  }
}

TEST(RiskModel, ExpectedResidualsRaiseOnlyCensoredOnesAndSumToZero) {
  // A normal model's score equation for the intercept is the sum of the expected residuals.
  const Phenotype phenotype = random_survival(100);
  const auto raw = fit_aft(phenotype, AftDistribution::lognormal, CensoredResidual::raw).residuals;
  const auto expected = fit_aft(phenotype, AftDistribution::lognormal, CensoredResidual::expected).residuals;
  double sum = 0;
  for (int i = 0; i < 100; ++i) {
    EXPECT_TRUE(phenotype.is_case[i] ? expected[i] == raw[i] : expected[i] > raw[i]);
    sum += expected[i];
  }
  EXPECT_NEAR(sum, 0, 1e-10);
}

TEST(RiskModel, LogPointsToTheExpectedResidualAboveTenPercentCensoring) {
  const auto advises = HasSubstr("`censored_residual`");
  Phenotype phenotype = random_survival(100);
  phenotype.is_case.assign(100, 1);
  std::fill_n(phenotype.is_case.begin(), 10, 0);
  EXPECT_THAT(log_of(phenotype, config_of(Method::qaft)), Not(advises));
  phenotype.is_case[10] = 0;
  EXPECT_THAT(log_of(phenotype, config_of(Method::qaft)), AllOf(advises, HasSubstr("11.0%")));
  EXPECT_THAT(log_of(phenotype, config_of(Method::qaft, CensoredResidual::expected)), Not(advises));
  EXPECT_THAT(log_of(phenotype, config_of(Method::qcox)), Not(advises));
}

TEST(RiskModel, LogNamesDroppedCovariates) {
  Phenotype phenotype = random_survival(50);
  phenotype.covariates.push_back({"age2", {}, phenotype.covariates[0].values});
  EXPECT_THAT(log_of(phenotype, config_of(Method::qcox)), HasSubstr("collinear covariates: age2"));
}

TEST(RiskModel, AccuracyNeedsRiskScoresOfBothSigns) {
  const Phenotype phenotype = survival({1, 2, 3, 3, 3, 3, 3, 3, 3, 3}, {1, 1, 0, 0, 0, 0, 0, 0, 0, 0});
  EXPECT_THAT([&] { fit_risk_model(phenotype, config_of(Method::daft)); },
              refuses("'days'", "one sign", "`censored_residual`"));
  EXPECT_THAT(fit_risk_model(phenotype, config_of(Method::daft, CensoredResidual::expected)).scores.positive,
              testing::ElementsAreArray(phenotype.is_case));
}

}  // namespace
}  // namespace episweep::test
