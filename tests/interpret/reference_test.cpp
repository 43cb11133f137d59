#include "fit/reference.hpp"

#include <gmock/gmock.h>

#include "fit/tails.hpp"
#include "interpret/interaction.hpp"
#include "interpret/interpreted.hpp"
#include "interpret/kaplan_meier.hpp"

namespace episweep::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;
using Numbers = std::vector<double>;

class CellTestsAgreeWithR : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    const json reference = read_reference();
    expected_ = reference["cell_tests"].at(GetParam());
    Phenotype& phenotype = cohort.phenotype = phenotype_of(reference["cohort"], expected_);
    if (!phenotype.values.empty()) {
      phenotype.kind = phenotype.is_case.empty() ? TraitKind::quantitative : TraitKind::survival;
    }
    for (const char* name : {"g1", "g2", "g3"})
      cohort.variables.push_back(snp(name, reference["cohort"][name]));
    config.orders = {1, 2, 3};
  }

  bool has(const char* key) const { return expected_.contains(key); }
  auto near_r(const char* key, double tolerance = 1e-6) const {
    return Pointwise(DoubleNear(tolerance), expected_.at(key).get<Numbers>());
  }

  Partition checkerboard(const SortedTrait& trait) const {
    Partition groups = cells_of(trait, std::array{&cohort.variables[0], &cohort.variables[1]});
    groups.cells = 2;
    for (int& cell : groups.cell_of) cell = cell == kNoCell ? kNoCell : cell % 2;
    return groups;
  }

  Cohort cohort;
  Config config;

 private:
  json expected_;
};

Numbers figures(const std::optional<RatioTest>& test) {
  return {test.value().statistic, static_cast<double>(test->df), test->log10_p};
}

TEST_P(CellTestsAgreeWithR, InStatisticDegreesOfFreedomAndP) {
  const Results results = interpreted(cohort, config);
  const ModelDetails pair = details_of(results, {"g1", "g2"});
  EXPECT_THAT(figures(pair.variants[0].own_effect), near_r("order1"));
  EXPECT_THAT(figures(pair.interaction), near_r("order2"));
  EXPECT_THAT(figures(details_of(results, {"g1", "g2", "g3"}).interaction), near_r("order3"));
  EXPECT_DOUBLE_EQ(pair.interaction->log10_adjusted_p,
                   std::min(0.0, pair.interaction->log10_p + std::log10(3)));

  if (!has("medians")) return;
  Numbers medians;
  Numbers expected_events;
  for (const Cell& cell : pair.cells) {
    medians.push_back(cell.outcomes.median_survival.value_or(-1));
    expected_events.push_back(cell.outcomes.expected_events);
  }
  EXPECT_THAT(medians, near_r("medians"));
  EXPECT_THAT(expected_events, near_r("expected"));
}

TEST_P(CellTestsAgreeWithR, InTheContrastOfTwoGroups) {
  const SortedTrait trait(cohort.phenotype);
  const auto [effect, log10_p] = trait.regression().contrast(checkerboard(trait)).value();
  EXPECT_THAT((Numbers{effect.estimate, effect.interval->low, effect.interval->high}),
              near_r("effect", 1e-5));
  EXPECT_THAT(Numbers{log10_p}, near_r("log10_p_of_excess"));

  if (!has("curve")) return;
  const std::vector<CellSurvival> groups = kaplan_meier(trait, checkerboard(trait));
  Numbers curve;
  for (const auto& [time, survival, at_risk] : groups[1].steps) {
    curve.insert(curve.end(), {time, survival, static_cast<double>(at_risk)});
  }
  EXPECT_THAT(curve, near_r("curve"));
}

TEST_P(CellTestsAgreeWithR, WithAnyNumberOfThreads) {
  config.threads = 1;
  const Results alone = interpreted(cohort, config);
  config.threads = 3;
  EXPECT_TRUE(interpreted(cohort, config) == alone);
}

INSTANTIATE_TEST_SUITE_P(Interpret, CellTestsAgreeWithR,
                         testing::Values("logistic", "logistic_adjusted", "linear", "linear_adjusted", "cox",
                                         "cox_uncensored", "cox_adjusted", "cox_delayed",
                                         "cox_delayed_adjusted"),
                         [](const auto& info) { return std::string(info.param); });

TEST(Tails, AgreeWithRFarBeyondTheSmallestDouble) {
  EXPECT_THAT(
      (Numbers{log10_chi_square_tail(1200, 4), log10_chi_square_tail(1400, 4), log10_chi_square_tail(5000, 1),
               log10_chi_square_tail(1e6, 81), log10_f_tail(0.01, 1, 400), log10_f_tail(0.99, 16, 500'000)}),
      Pointwise(DoubleNear(1e-6), read_reference()["far_tails"].get<Numbers>()));
}

}  // namespace
}  // namespace episweep::test
