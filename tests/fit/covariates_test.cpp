#include <gmock/gmock.h>

#include "fit/phenotypes.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Field;
using testing::Pointwise;

class Covariates : public testing::TestWithParam<std::string> {
 protected:
  static NullFit fit(const Phenotype& phenotype) { return fit_family(GetParam(), phenotype); }
  static Coefficient age_effect(const NullFit& fit) { return fit.model.coefficients.rbegin()[2]; }
};

TEST_P(Covariates, ThatAreConstantOrCollinearAreDroppedAndNamed) {
  const Phenotype plain = random_survival(90);
  Phenotype padded = plain;
  Covariate born{"born", {}, {}};
  for (const double age : plain.covariates[0].values) born.values.push_back(2020 - age);
  padded.covariates.push_back(born);
  padded.covariates.push_back({"batch", {}, std::vector(90, 0.1)});
  padded.covariates.push_back({"sex", {"female", "male"}, std::vector(90, 1.0)});
  padded.covariates.push_back({"town", {"a", "b", "c"}, plain.covariates[1].values});

  const NullFit result = fit(padded);
  EXPECT_THAT(result.model.dropped, ElementsAre("born", "batch", "sex", "town=b", "town=c"));
  EXPECT_EQ(result.model.coefficients, fit(plain).model.coefficients);
}

TEST_P(Covariates, ThatAreTheDifferenceOfTwoCloseOnesAreDropped) {
  for (int subjects = 200; subjects < 210; ++subjects) {
    Phenotype phenotype = random_survival(subjects);
    phenotype.covariates = {{"admitted", {}, {}}, {"discharged", {}, {}}, {"stay", {}, {}}};
    for (int subject = 0; subject < subjects; ++subject) {
      phenotype.covariates[0].values.push_back(97 * subject);
      phenotype.covariates[1].values.push_back(97 * subject + subject % 3);
      phenotype.covariates[2].values.push_back(subject % 3);
    }
    EXPECT_THAT(fit(phenotype).model.dropped, ElementsAre("stay"));
  }
}

TEST_P(Covariates, IgnoreLevelsThatNobodyHas) {
  Phenotype phenotype = random_survival(90);
  const NullModel before = fit(phenotype).model;
  give_level(phenotype, "abroad", {});
  give_level(phenotype, "west", {});
  EXPECT_EQ(fit(phenotype).model, before);
}

TEST_P(Covariates, MayHaveAnyUnitAndOrigin) {
  const Phenotype plain = random_survival(200);
  const NullFit expected = fit(plain);
  for (const auto& [unit, origin] : {std::pair{1.0, 1e6}, {1e-170, 0.0}, {1e170, 1e171}}) {
    Phenotype moved = plain;
    for (double& age : moved.covariates[0].values) age = origin + unit * age;
    const NullFit result = fit(moved);
    EXPECT_THAT(result.residuals, Pointwise(DoubleNear(1e-8), expected.residuals));
    EXPECT_NEAR(age_effect(result).estimate * unit, age_effect(expected).estimate, 1e-8);
    EXPECT_NEAR(age_effect(result).standard_error * unit, age_effect(expected).standard_error, 1e-8);
  }
}

TEST_P(Covariates, GiveEqualSubjectsEqualResiduals) {
  // An odd number, so that some copies fall outside the full vectors of a SIMD loop.
  Phenotype phenotype = random_survival(101);
  for (int subject = 30; subject < 101; ++subject) {
    phenotype.values[subject] = phenotype.values[subject % 30];
    phenotype.is_case[subject] = phenotype.is_case[subject % 30];
    for (Covariate& covariate : phenotype.covariates)
      covariate.values[subject] = covariate.values[subject % 30];
  }
  const std::vector<double> residuals = fit(phenotype).residuals;
  for (int subject = 30; subject < 101; ++subject) EXPECT_EQ(residuals[subject], residuals[subject % 30]);
}

TEST_P(Covariates, ThatLookLikeIdsAreRefused) {
  Phenotype phenotype = random_survival(50);
  Covariate id{"barcode", {}, {}};
  for (int subject = 0; subject < 50; ++subject) {
    id.levels.push_back(std::to_string(100'000 + subject));
    id.values.push_back(subject);
  }
  phenotype.covariates.push_back(id);
  EXPECT_THAT([&] { fit(phenotype); }, refuses("'barcode'", "50 subjects are too few", "`covariates`"));
}

INSTANTIATE_TEST_SUITE_P(NullFit, Covariates, testing::ValuesIn(kFamilies),
                         [](const auto& info) { return info.param; });

TEST(NullFit, NamesEachDummyAfterItsColumnAndLevel) {
  const auto named = [](const char* name) { return Field(&Coefficient::name, name); };
  EXPECT_THAT(fit_linear(random_survival(30)).model.coefficients,
              ElementsAre(named("(intercept)"), named("age"), named("site=north"), named("site=south")));
}

TEST(NullFit, CoxDropsACovariateThatIsConstantWithinRiskSets) {
  Phenotype phenotype = survival({1, 2, 3, 11, 12, 13}, {1, 1, 0, 1, 1, 0});
  phenotype.entry = {0, 0, 0, 10, 10, 10};
  phenotype.covariates = {{"wave", {}, {1, 1, 1, 2, 2, 2}}};
  const NullFit fit = fit_cox(phenotype);
  EXPECT_THAT(fit.model.dropped, ElementsAre("wave"));
  EXPECT_THAT(fit.residuals,
              Pointwise(DoubleNear(1e-15), {2 / 3.0, 1 / 6.0, -5 / 6.0, 2 / 3.0, 1 / 6.0, -5 / 6.0}));
}

}  // namespace
}  // namespace episweep::test
