#include "cohort/folds.hpp"

#include <algorithm>
#include <numeric>

#include "support/errors.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

Cohort cohort_of(int cases, int controls, std::vector<int> given_folds = {}) {
  Cohort cohort;
  for (int i = 0; i < cases + controls; ++i) {
    cohort.ids.push_back(std::to_string(i + 1));
    cohort.phenotype.is_case.push_back(i < cases ? 1 : 0);
  }
  cohort.given_folds = std::move(given_folds);
  return cohort;
}

Folds draw(const Cohort& cohort, int folds, int repeats = 1, std::uint64_t seed = 1) {
  Config config;
  config.folds = folds;
  config.repeats = repeats;
  config.seed = seed;
  return assign_folds(cohort, config);
}

TEST(Folds, AreBalancedWithinEachClassAndOverall) {
  const Cohort cohort = cohort_of(23, 104);
  const Folds folds = draw(cohort, 10, 3);
  EXPECT_EQ(folds.splits(), 30);
  for (const std::vector<std::uint16_t>& fold_of : folds.of_subject) {
    for (int fold = 0; fold < folds.count; ++fold) {
      const auto cases = std::ranges::count(std::span(fold_of).first(23), fold);
      const auto all = std::ranges::count(fold_of, fold);
      EXPECT_THAT(cases, testing::AnyOf(2, 3));
      EXPECT_THAT(all - cases, testing::AnyOf(10, 11));
      EXPECT_THAT(all, testing::AnyOf(12, 13));
    }
  }
}

TEST(Folds, DoNotDependOnFileOrder) {
  Cohort cohort = cohort_of(31, 40);
  std::vector<std::uint16_t> expected = draw(cohort, 5).of_subject[0];
  std::ranges::reverse(cohort.ids);
  std::ranges::reverse(cohort.phenotype.is_case);
  std::ranges::reverse(expected);
  EXPECT_EQ(draw(cohort, 5).of_subject[0], expected);
}

TEST(Folds, DifferBetweenRepeatsAndSeeds) {
  const Cohort cohort = cohort_of(30, 30);
  const Folds first = draw(cohort, 5, 2, 1);
  const Folds second = draw(cohort, 5, 1, 2);
  EXPECT_NE(first.of_subject[0], first.of_subject[1]);
  EXPECT_THAT(first.of_subject, testing::Each(testing::Ne(second.of_subject[0])));
}

// A change here changes every published result for a given seed.
TEST(Folds, AreTheSameOnEveryPlatform) {
  EXPECT_THAT(draw(cohort_of(5, 7), 3).of_subject[0], ElementsAre(0, 2, 1, 1, 2, 1, 0, 0, 2, 2, 1, 0));
}

TEST(Folds, NeedACaseAndAControlEach) {
  EXPECT_THAT([] { draw(cohort_of(4, 20), 5); }, refuses("fewer cases (4) than folds (5)", "`folds` to 4"));
  EXPECT_THAT([] { draw(cohort_of(20, 1), 5); }, refuses("fewer controls (1)", "at least 2"));
}

TEST(GivenFolds, AreRenumberedWithoutGaps) {
  const Folds folds = draw(cohort_of(2, 3, {4, 0, 2, 0, 4}), 10);
  EXPECT_EQ(folds.count, 3);
  EXPECT_THAT(folds.of_subject, ElementsAre(ElementsAre(2, 0, 1, 0, 2)));
}

TEST(GivenFolds, NeedBothClassesInEveryTrainingSet) {
  EXPECT_THAT([] { draw(cohort_of(2, 2, {0, 0, 0, 1}), 10); }, refuses("all cases are in one fold"));
  EXPECT_THAT([] { draw(cohort_of(2, 2, {0, 1, 1, 1}), 10); }, refuses("all controls are in one fold"));
}

TEST(GivenFolds, AreLimitedInNumber) {
  EXPECT_THAT([] { draw(cohort_of(2, 2, {0, 0, 0, 0}), 10); }, refuses("2 to 1000", "has 1"));
  std::vector<int> given(kMaxSplits + 1);
  std::iota(given.begin(), given.end(), 0);
  EXPECT_THAT([&] { draw(cohort_of(2, kMaxSplits - 1, given), 10); }, refuses("has 1001"));
}

TEST(Folds, SurvivalNeedsNoCensoredSubjectInEachFold) {
  Cohort cohort = cohort_of(18, 2);
  cohort.phenotype.kind = TraitKind::survival;
  const std::vector<std::uint16_t> fold_of = draw(cohort, 5).of_subject[0];
  EXPECT_NE(fold_of[18], fold_of[19]);
  for (int fold = 0; fold < 5; ++fold) EXPECT_EQ(std::ranges::count(fold_of, fold), 4);
}

TEST(Folds, AQuantitativeTraitHasOneStratum) {
  Cohort cohort = cohort_of(0, 12);
  cohort.phenotype.kind = TraitKind::quantitative;
  const Folds unstratified = draw(cohort, 3);
  cohort.phenotype.is_case.clear();
  cohort.phenotype.values.assign(12, 1.5);
  EXPECT_EQ(draw(cohort, 3).of_subject, unstratified.of_subject);
  EXPECT_THAT([&] { draw(cohort, 13); }, refuses("fewer subjects (12)"));
}

}  // namespace
}  // namespace episweep::test
