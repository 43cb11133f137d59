#include "simulate/trait.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace episweep {
namespace {

constexpr int kPerClass = 20'000;
constexpr double kSlack = 0.03;  // over three standard errors of every figure below
constexpr double kGumbelMean = -std::numbers::egamma;
const double kGumbelDeviation = std::numbers::pi / std::sqrt(6);

Scenario with_effects(TraitKind trait, TimeModel model = TimeModel::lognormal) {
  Scenario scenario;
  scenario.cases = scenario.controls = kPerClass;
  scenario.trait = trait;
  scenario.time_model = model;
  scenario.effect = 0.8;
  scenario.covariate_effect = -0.3;
  return scenario;
}

// Checks the value or log time against intercept + effect x + slope z + an error with this deviation.
void expect_model(const Scenario& scenario, double intercept, double effect, double slope, double deviation) {
  const Phenotype phenotype = draw_phenotype(scenario);
  std::array<double, 2> class_means{};
  double variance = 0;
  double z_variance = 0;
  double covariance = 0;
  for (int i = 0; i < scenario.subjects(); ++i) {
    const double z = phenotype.covariates.at(0).values.at(i);
    const double y =
        scenario.trait == TraitKind::survival ? std::log(phenotype.values[i]) : phenotype.values[i];
    const double error = y - intercept - effect * scenario.is_case(i) - slope * z;
    class_means[scenario.is_case(i)] += error / kPerClass;
    variance += error * error / scenario.subjects();
    z_variance += z * z / scenario.subjects();
    covariance += error * z / scenario.subjects();
  }
  EXPECT_THAT(class_means, testing::Each(testing::DoubleNear(0, kSlack)));
  EXPECT_NEAR(std::sqrt(variance), deviation, kSlack);
  EXPECT_NEAR(z_variance, 1, kSlack);
  EXPECT_NEAR(covariance, 0, kSlack);
}

TEST(SimulatedTrait, AMeasurementIsLinearWithNormalErrors) {
  Scenario scenario = with_effects(TraitKind::quantitative);
  scenario.error_scale = 1.2;
  expect_model(scenario, 0, 0.8, -0.3, 1.2);
}

TEST(SimulatedTrait, AcceleratedTimesShiftOnTheLogScale) {
  expect_model(with_effects(TraitKind::survival), 0, 0.8, -0.3, 0.5);
  expect_model(with_effects(TraitKind::survival, TimeModel::weibull), kGumbelMean / 2, 0.8, -0.3,
               kGumbelDeviation / 2);
}

TEST(SimulatedTrait, CoxEffectsMultiplyAUnitHazard) {
  expect_model(with_effects(TraitKind::survival, TimeModel::cox), kGumbelMean, -0.8, 0.3, kGumbelDeviation);
}

TEST(SimulatedTrait, CensoringMeetsItsTargetAndOnlyShortensTimes) {
  Scenario scenario = with_effects(TraitKind::survival);
  const Phenotype whole = draw_phenotype(scenario);
  EXPECT_THAT(whole.is_case, testing::Each(1));
  for (const double share : {0.3, 0.5}) {
    scenario.censoring = share;
    const Phenotype censored = draw_phenotype(scenario);
    EXPECT_EQ(std::ranges::count(censored.is_case, 0), std::lround(share * scenario.subjects()));
    for (int i = 0; i < scenario.subjects(); ++i) {
      ASSERT_EQ(censored.values[i] <=> whole.values[i],
                censored.is_case[i] ? std::partial_ordering::equivalent : std::partial_ordering::less);
    }
  }
}

// With every event at time 1, the censored subjects show the distribution of the times of leaving.
TEST(SimulatedTrait, CensoringTimesAreUniform) {
  Scenario scenario = with_effects(TraitKind::survival);
  scenario.effect = scenario.error_scale = 0;
  scenario.covariate_effect.reset();
  scenario.censoring = 0.5;
  const Phenotype phenotype = draw_phenotype(scenario);
  EXPECT_THAT(phenotype.covariates, testing::IsEmpty());
  for (const double time : {0.25, 0.5, 0.75}) {
    const auto earlier = std::ranges::count_if(phenotype.values, [&](double exit) { return exit < time; });
    EXPECT_NEAR(static_cast<double>(earlier) / scenario.subjects(), time / 2, 0.01);
  }
}

}  // namespace
}  // namespace episweep
