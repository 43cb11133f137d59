#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "fit/normal_scores.hpp"
#include "interpret/interpreted.hpp"

namespace episweep::test {
namespace {

using Copies = std::vector<std::uint8_t>;

Copies random_copies(int subjects, std::mt19937& random) {
  Copies copies(subjects);
  for (std::uint8_t& count : copies) count = random() % 2 + random() % 2;
  return copies;
}

// The variants are v0, v1 and so on, and `is_case` marks an odd sum of the first two.
Cohort parity_cohort(int subjects, int variants) {
  std::mt19937 random(3);
  Cohort cohort;
  for (int i = 0; i < variants; ++i)
    cohort.variables.push_back(snp('v' + std::to_string(i), random_copies(subjects, random)));
  const Copies first = cohort.variables[0].unpacked();
  const Copies second = cohort.variables[1].unpacked();
  for (int i = 0; i < subjects; ++i) cohort.phenotype.is_case.push_back((first[i] + second[i]) % 2);
  return cohort;
}

TEST(Details, APerfectSplitHasFiniteTests) {
  PairStudy study;
  for (int cell = 0; cell < 4; ++cell) {
    const bool is_ill = cell == 1 || cell == 2;
    study.add(cell % 2, cell / 2, is_ill ? 1000 : 0, is_ill ? 0 : 1000);
  }
  const ModelDetails details = study.details();
  EXPECT_NEAR(details.interaction->statistic, 2 * 4000 * std::log(2), 1e-6);
  EXPECT_EQ(details.interaction->df, 1);
  EXPECT_NEAR(details.interaction->log10_p, -1206.09, 0.01);
  EXPECT_TRUE(details.shows_interaction());
  EXPECT_EQ(details.effect, Effect{INFINITY});
  EXPECT_EQ(details.cells[0].odds_ratio, Effect{0});
  EXPECT_DOUBLE_EQ(details.information, 1);
  EXPECT_DOUBLE_EQ(details.variants[0].information, 0);
  EXPECT_DOUBLE_EQ(details.pairs[0].information_gain, 1);
  EXPECT_EQ(details.pairs[0].r2, 0);
}

TEST(Details, MultiplicativeOddsAreNoInteraction) {
  PairStudy study;
  for (int cell = 0; cell < 9; ++cell) study.add(cell % 3, cell / 3, 50 << (cell % 3 + cell / 3), 200);
  const ModelDetails details = study.details();
  EXPECT_NEAR(details.interaction->statistic, 0, 1e-7);
  EXPECT_FALSE(details.shows_interaction());
  EXPECT_LT(details.variants[0].own_effect->log10_adjusted_p, -30);
}

TEST(Details, AThinCellAloneIsNoInteraction) {
  for (const int cases : {9, 20}) {
    PairStudy study;
    for (int cell = 0; cell < 3; ++cell) study.add(cell % 2, cell / 2, 100, 100);
    study.add(1, 1, cases, 0);
    const ModelDetails details = study.details();
    EXPECT_TRUE(details.interaction->passes());
    EXPECT_EQ(details.cautious_interaction, cases == 9 ? RatioTest{} : details.interaction);
    EXPECT_EQ(details.shows_interaction(), cases == 20);
  }
}

TEST(Details, AnOutlierIsNoInteraction) {
  Cohort cohort;
  cohort.phenotype.kind = TraitKind::quantitative;
  Copies first;
  Copies second;
  for (int i = 0; i < 92; ++i) {
    const int cell = i < 90 ? i % 3 : 3;
    first.push_back(cell % 2);
    second.push_back(cell / 2);
    cohort.phenotype.values.push_back(i < 90 ? 1 + i / 3 : i == 90 ? 0 : 1000);
  }
  cohort.variables = {snp("a", first), snp("b", second)};
  Config config;
  config.orders = {2};
  const ModelDetails details = interpreted(cohort, config).best.details.value();
  EXPECT_LT(details.interaction->log10_p, -10);
  EXPECT_NEAR(details.cautious_interaction->statistic, 0, 1e-9);  // the two extreme scores cancel
  EXPECT_FALSE(details.shows_interaction());
}

TEST(NormalScores, TiesShareTheirMeanRank) {
  EXPECT_THAT(
      normal_scores(std::vector<double>{1, 5, 5, 7, 90}),
      testing::Pointwise(testing::DoubleNear(1e-6), {-1.281552, -0.253347, -0.253347, 0.524401, 1.281552}));
}

TEST(Details, CopiesOfAVariantLeaveNothingToTest) {
  PairStudy study;
  for (int level = 0; level < 3; ++level) study.add(level, 2 - level, 10 + 20 * level, 30);
  const ModelDetails details = study.details();
  EXPECT_EQ(details.interaction, RatioTest{});
  EXPECT_EQ(details.pairs[0].r2, 1);
  EXPECT_FALSE(details.cells[0].odds_ratio);
  EXPECT_NEAR(details.information_gain, -details.information, 1e-15);
}

TEST(Details, VariantsNeverTypedTogetherHaveEmptyCells) {
  PairStudy study;
  for (int level = 0; level < 2; ++level) {
    study.add(level, 3, 5, 5);
    study.add(3, level, 5, 5);
  }
  const ModelDetails details = study.details(30);
  EXPECT_EQ(details.interaction, RatioTest{});
  EXPECT_FALSE(details.effect || details.pairs[0].r2 || details.cells[0].odds_ratio);
  EXPECT_EQ(details.information, 0);
}

TEST(Details, AMeasurementHasMeansAndGaussianInformation) {
  for (const double unit : {1.0, 1e200}) {
    Cohort cohort;
    cohort.phenotype.kind = TraitKind::quantitative;
    for (const double value : {1, 2, 3, 5, 6, 7}) cohort.phenotype.values.push_back(unit * value);
    cohort.variables = {snp("a", {0, 0, 0, 1, 1, 1})};
    Config config;
    config.orders = {1};
    const ModelDetails details = interpreted(cohort, config).best.details.value();
    EXPECT_DOUBLE_EQ(*details.high.outcomes.mean, 6 * unit);
    EXPECT_DOUBLE_EQ(*details.cells[0].outcomes.standard_deviation, unit);
    EXPECT_NEAR(details.effect->estimate / unit, 4, 1e-12);
    EXPECT_NEAR(details.information, std::log2(28.0 / 4) / 2, 1e-12);
    EXPECT_FALSE(details.interaction);
  }
}

TEST(Details, OnlyTheBestModelHasCurvesOnATimeGrid) {
  Cohort cohort = parity_cohort(2000, 3);
  Phenotype& phenotype = cohort.phenotype;
  phenotype.kind = TraitKind::survival;
  for (int i = 0; i < 2000; ++i) phenotype.values.push_back(1 + i);
  const Results results = interpreted(cohort, Config());
  const ModelDetails& best = results.best.details.value();
  ASSERT_EQ(best, details_of(results, {"v0", "v1"}));
  ASSERT_EQ(best.high.curve.size(), 101);
  for (int step = 0; step <= 100; ++step) EXPECT_EQ(best.high.curve[step].time, 20 * step);
  EXPECT_EQ(best.high.curve.front(), (SurvivalStep{0, 1, best.high.outcomes.subjects}));
  EXPECT_EQ(best.high.curve.back().survival, 0);
  EXPECT_EQ(best.low.curve.size(), 2);
  EXPECT_EQ(best.low.curve.back().survival, 1);
  EXPECT_FALSE(best.low.outcomes.median_survival);
  EXPECT_EQ(best.effect, Effect{INFINITY});
  EXPECT_NEAR(best.information,
              best.high.outcomes.cases / 2000.0 *
                  std::log2(best.high.outcomes.cases / best.high.outcomes.expected_events),
              0.002);
  EXPECT_TRUE(details_of(results, {"v0", "v2"}).high.curve.empty());
}

TEST(Linkage, ProxiesShareTheRankOfTheirLeader) {
  Cohort cohort = parity_cohort(400, 3);
  Copies proxy = cohort.variables[0].unpacked();
  for (int i = 0; i < 10; ++i) proxy[i] = (proxy[i] + 1) % 3;
  cohort.variables.push_back(snp("proxy", proxy));
  cohort.loci = {{"1", 500}, {"2", 700}, {}, {"1", 120}};
  const Results results = interpreted(cohort, Config());
  EXPECT_EQ(details_of(results, {"v0", "v1"}).proxy_group, 1);
  EXPECT_EQ(details_of(results, {"v1", "proxy"}).proxy_group, 1);
  EXPECT_GT(details_of(results, {"v1", "v2"}).proxy_group, 2);
  EXPECT_EQ(details_of(results, {"v0", "proxy"}).pairs[0].distance, 380);
  EXPECT_FALSE(details_of(results, {"v0", "v1"}).pairs[0].distance);
  EXPECT_FALSE(details_of(results, {"v0", "v2"}).variants[1].locus);
}

TEST(Linkage, R2IsTheSquaredCorrelationOfTypedSubjects) {
  PairStudy study;
  study.add(0, 0, 2, 1);
  study.add(1, 0, 0, 1);
  study.add(1, 1, 1, 0);
  study.add(2, 2, 0, 1);
  study.add(3, 2, 4, 4);
  EXPECT_DOUBLE_EQ(*study.details().pairs[0].r2, 18.0 * 18 / (20 * 21));
}

TEST(Limits, ALongListIsTestedAndDescribedFromItsTop) {
  Config config;
  config.orders = {4};
  config.top = 2000;
  const std::vector<Model> top = interpreted(parity_cohort(60, 15), config).orders[0].top;
  ASSERT_EQ(top.size(), 1365);
  EXPECT_TRUE(top[199].details->interaction);
  EXPECT_FALSE(top[200].details->interaction);
  EXPECT_EQ(top[1233].details->cells.size(), 81);
  EXPECT_FALSE(top[1234].details);
}

TEST(Limits, ALargeTableHasCellsButNoInteractionTest) {
  Config config;
  config.orders = {5, 6};
  const Results results = interpreted(parity_cohort(600, 6), config);
  EXPECT_GT(results.orders[0].best.details->interaction->df, 0);
  EXPECT_FALSE(results.orders[1].best.details->interaction);
  EXPECT_EQ(results.orders[1].best.details->cells.size(), 729);
}

}  // namespace
}  // namespace episweep::test
