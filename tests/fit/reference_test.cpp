#include <gmock/gmock.h>

#include "fit/phenotypes.hpp"
#include "fit/reference.hpp"

namespace episweep::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

constexpr double kTolerance = 1e-7;

class AgreesWithR : public testing::TestWithParam<const char*> {};

TEST_P(AgreesWithR, InResidualsCoefficientsAndLikelihood) {
  const json reference = read_reference();
  const json& expected = reference["fits"].at(GetParam());
  const auto numbers = [&](const char* key) { return expected.at(key).get<std::vector<double>>(); };
  const auto family = expected["family"][0].get<std::string>();
  const Phenotype phenotype = phenotype_of(reference["cohort"], expected);
  const auto [model, residuals] = fit_family(family, phenotype);

  std::vector<double> estimates;
  std::vector<double> standard_errors;
  for (const Coefficient& coefficient : model.coefficients) {
    estimates.push_back(coefficient.estimate);
    standard_errors.push_back(coefficient.standard_error);
  }
  EXPECT_EQ(model.family, family);
  EXPECT_THAT(residuals, Pointwise(DoubleNear(kTolerance), numbers("residuals")));
  EXPECT_THAT(estimates, Pointwise(DoubleNear(kTolerance), numbers("estimates")));
  EXPECT_THAT(standard_errors, Pointwise(DoubleNear(kTolerance), numbers("standard_errors")));
  EXPECT_NEAR(model.log_likelihood, numbers("log_likelihood")[0], kTolerance);
  EXPECT_NEAR(model.scale.value_or(-1), expected.contains("scale") ? numbers("scale")[0] : -1, kTolerance);
  EXPECT_EQ(model.dropped, std::vector<std::string>(phenotype.covariates.empty() ? 0 : 1, "months"));
}

INSTANTIATE_TEST_SUITE_P(NullFit, AgreesWithR,
                         testing::Values("linear", "logistic", "cox_tied", "cox_untied", "cox_uncensored",
                                         "cox_delayed", "cox_bare", "cox_delayed_bare", "lognormal",
                                         "lognormal_uncensored", "weibull", "weibull_bare", "loglogistic"),
                         [](const auto& info) { return std::string(info.param); });

}  // namespace
}  // namespace episweep::test
