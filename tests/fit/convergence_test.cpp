#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fit/phenotypes.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

class Separation : public testing::TestWithParam<std::string> {};

TEST_P(Separation, NamesTheLevelWithoutEvents) {
  // The first level is the reference, which has no column.
  for (const std::string level : {"abroad", "west"}) {
    for (const int size : {1, 20, 3000}) {
      Phenotype phenotype = random_survival(4000);
      std::vector<int> subjects(size);
      std::iota(subjects.begin(), subjects.end(), 0);
      give_level(phenotype, level, subjects);
      std::fill_n(phenotype.is_case.begin(), size, 0);
      EXPECT_THAT(
          [&] { fit_family(GetParam(), phenotype); },
          refuses("no finite estimate for level '" + level + "' of covariate 'site'", "'days'", "Merge"))
          << size;
    }
  }
}

TEST_P(Separation, NamesANumericCovariate) {
  Phenotype phenotype = random_survival(200);
  phenotype.covariates.push_back({"died", {}, {phenotype.is_case.begin(), phenotype.is_case.end()}});
  EXPECT_THAT([&] { fit_family(GetParam(), phenotype); }, refuses("no finite estimate for covariate 'died'"));
}

TEST_P(Separation, IsNotAStrongEffect) {
  const double sign = GetParam() == "logistic" || GetParam() == "cox" ? 1 : -1;
  const Coefficient age = fit_family(GetParam(), random_survival(2000, 30)).model.coefficients.rbegin()[2];
  EXPECT_NEAR(sign * age.estimate, 30, GetParam() == "logistic" ? 10 : 1.5);
}

TEST_P(Separation, IsNotAnOutlyingCovariate) {
  Phenotype phenotype = random_survival(500);
  const auto fit_with_age = [&](double age) {
    phenotype.is_case[0] = 0;
    phenotype.covariates[0].values[0] = age;
    return fit_family(GetParam(), phenotype).model.coefficients.rbegin()[2].estimate;
  };
  // So low a risk adds nothing to the likelihood of a subject without an event.
  EXPECT_NEAR(fit_with_age(-99'999), fit_with_age(-99), 1e-8);
}

INSTANTIATE_TEST_SUITE_P(NullFit, Separation,
                         testing::Values("logistic", "cox", "lognormal", "weibull", "loglogistic"),
                         [](const auto& info) { return info.param; });

TEST(Convergence, LogisticRefusesAThresholdOnACovariate) {
  Phenotype phenotype = random_survival(2000);
  for (int i = 0; i < 2000; ++i) phenotype.is_case[i] = phenotype.covariates[0].values[i] > 0.2 ? 1 : 0;
  EXPECT_THAT([&] { fit_logistic(phenotype); }, refuses("no finite estimate for covariate 'age'"));
}

TEST(Convergence, LogisticReachesAnOddsRatioOfAHundredMillion) {
  Phenotype phenotype = survival({}, {});
  phenotype.covariates = {{"exposed", {}, {}}};
  for (int subject = 0; subject < 20'002; ++subject) {
    phenotype.covariates[0].values.push_back(subject % 2);
    phenotype.is_case.push_back((subject < 2 ? subject + 1 : subject) % 2);
  }
  const Coefficient exposed = fit_logistic(phenotype).model.coefficients[1];
  EXPECT_NEAR(exposed.estimate, std::log(1e8), 1e-9);
  EXPECT_NEAR(exposed.standard_error, std::sqrt(2 + 2e-4), 1e-9);
}

TEST(Convergence, CoxReachesTheHazardOfOneCarrierWhoDiesSecond) {
  constexpr int kSubjects = 20'000;
  Phenotype phenotype = survival(std::vector<double>(kSubjects), std::vector<std::uint8_t>(kSubjects, 1));
  std::iota(phenotype.values.begin(), phenotype.values.end(), 1);
  phenotype.covariates = {{"carrier", {}, std::vector<double>(kSubjects)}};
  phenotype.covariates[0].values[1] = 1;
  // The likelihood is proportional to h / ((h + n - 1)(h + n - 2)).
  EXPECT_NEAR(fit_cox(phenotype).model.coefficients[0].estimate,
              std::log((kSubjects - 1.0) * (kSubjects - 2.0)) / 2, 1e-9);
}

TEST(Convergence, CoxGivesUpOnACopyOfTheTime) {
  Phenotype phenotype = random_survival(300);
  phenotype.covariates.push_back({"weeks", {}, phenotype.values});
  EXPECT_THAT([&] { fit_cox(phenotype); },
              refuses("'days' does not converge", "covariate 'weeks'", "remove"));
}

}  // namespace
}  // namespace episweep::test
