#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "fit/phenotypes.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

Phenotype measured(std::vector<double> values) {
  return {TraitKind::quantitative, "height", {}, std::move(values), {}, {}};
}

TEST(Residuals, DoNotDependOnTheUnitOfTime) {
  const Phenotype years = random_survival(200);
  Phenotype days = years;
  for (double& time : days.values) time *= 365.25;
  EXPECT_EQ(fit_cox(days).residuals, fit_cox(years).residuals);
  for (const std::string& family : kAftFamilies) {
    const NullFit in_days = fit_family(family, days);
    const NullFit in_years = fit_family(family, years);
    EXPECT_THAT(in_days.residuals, Pointwise(DoubleNear(1e-11), in_years.residuals));
    EXPECT_NEAR(in_days.model.coefficients[0].estimate - in_years.model.coefficients[0].estimate,
                std::log(365.25), 1e-11);
  }
}

TEST(Residuals, DoNotDependOnTheOriginOfATrait) {
  const Phenotype near_zero = random_survival(200);
  Phenotype near_a_million = near_zero;
  for (double& value : near_a_million.values) value += 1e6;
  EXPECT_THAT(fit_linear(near_a_million).residuals,
              Pointwise(DoubleNear(1e-9), fit_linear(near_zero).residuals));
}

TEST(Residuals, AreExactlyZeroAtTheMean) {
  EXPECT_EQ(fit_linear(measured({0.1, 0.2, 0.3})).residuals[1], 0);
  EXPECT_EQ(fit_linear(measured({1e6 + 0.01, 1e6 + 0.02, 1e6 + 0.03})).residuals[1], 0);
  EXPECT_EQ(fit_family("lognormal", survival({3, 9, 27}, {1, 1, 1})).residuals[1], 0);
}

TEST(Residuals, AreExactlyZeroWhereHazardsSumToOne) {
  // The third subject lives through hazards of 1/6, 1/3 and 1/2.
  const Phenotype phenotype = survival({1, 2, 3, 1.5, 1.5, 4}, {1, 1, 1, 0, 0, 0});
  EXPECT_EQ(fit_cox(phenotype).residuals[2], 0);
}

TEST(Residuals, AreExactlyZeroForAnEventWithALevelOfItsOwn) {
  for (const char* level : {"abroad", "west"}) {
    Phenotype phenotype = random_survival(300);
    phenotype.is_case[5] = 1;
    give_level(phenotype, level, {5});
    for (const char* family : {"linear", "cox", "lognormal", "loglogistic"}) {
      EXPECT_EQ(fit_family(family, phenotype).residuals[5], 0) << family << ' ' << level;
    }
  }
}

TEST(Residuals, KeepTheirSignWhereAProbabilityRoundsToOne) {
  Phenotype phenotype = random_survival(300, 2);
  phenotype.is_case[0] = 1;
  phenotype.covariates[0].values[0] = 50;
  EXPECT_THAT(fit_logistic(phenotype).residuals[0], testing::AllOf(testing::Gt(0), testing::Lt(1e-20)));
}

TEST(Residuals, AreUnharmedByAHugeHazardThatEntersLate) {
  const Phenotype plain = random_survival(300);
  Phenotype phenotype = plain;
  const double last = std::ranges::max(plain.values);
  phenotype.entry.assign(300, 0);
  phenotype.entry.push_back(last + 1);
  phenotype.values.push_back(last + 2);
  phenotype.is_case.push_back(1);
  phenotype.covariates[0].values.push_back(500);
  phenotype.covariates[1].values.push_back(0);
  std::vector<double> expected = fit_cox(plain).residuals;
  expected.push_back(0);
  EXPECT_THAT(fit_cox(phenotype).residuals, Pointwise(DoubleNear(1e-9), expected));
}

TEST(Residuals, MustVary) {
  const auto no_variation = refuses("'days'", "no variation left");
  Phenotype determined = random_survival(60);
  determined.is_case.assign(60, 1);
  for (int i = 0; i < 60; ++i) determined.values[i] = 1e6 + 3 * determined.covariates[0].values[i];
  EXPECT_THAT([&] { fit_linear(determined); }, no_variation);
  for (int i = 0; i < 60; ++i) determined.values[i] = std::exp(determined.covariates[0].values[i]);

  for (const std::string& family : kAftFamilies) {
    EXPECT_THAT([&] { fit_family(family, determined); }, no_variation) << family;
    EXPECT_THAT([&] { fit_family(family, survival({1, 2, 5, 5}, {0, 0, 1, 1})); }, no_variation) << family;
  }
  for (const char* family : {"linear", "cox", "weibull"}) {
    EXPECT_THAT([&] { fit_family(family, survival({0.1, 0.1, 0.1}, {1, 1, 1})); }, no_variation) << family;
  }
}

TEST(Residuals, OfAnAftModelNeedPositiveTimes) {
  const Phenotype phenotype = survival({0, 1, 2, 3}, {1, 1, 0, 1});
  EXPECT_THAT([&] { fit_family("weibull", phenotype); }, refuses("'days'", "time of 0 for 1 of 4", "qcox"));
  EXPECT_DOUBLE_EQ(fit_cox(phenotype).residuals[0], 0.75);
}

}  // namespace
}  // namespace episweep::test
