#include <gtest/gtest.h>

#include "backends/platforms.hpp"
#include "backends/selectivity.hpp"
#include "cpu/cpu_backend.hpp"
#include "engine/self_check.hpp"
#include "engine/threads.hpp"
#include "support/random_study.hpp"
#include "support/sweep.hpp"

namespace episweep::test {
namespace {

struct Shape {
  StudyRecipe recipe;
  std::vector<int> orders;
};

const std::vector<Shape> kShapes = {
    {{.name = "plain", .variants = 10, .folds = 10}, {1, 2, 3, 4}},
    {{.name = "high_orders", .subjects = 100, .variants = 8, .folds = 2}, {5, 7, 8}},
    {{.name = "pack_edges", .subjects = 129, .variants = 33, .folds = 3}, {2}},
    {{.name = "rare", .lowest_maf = 0, .highest_maf = 0.03, .monomorphic_every = 5}, {2, 3}},
    {{.name = "one_case_in_fifty", .subjects = 1000, .case_share = 0.02}, {2, 3}},
    {{.name = "duplicates", .variants = 14, .duplicate_every = 2}, {2, 3}},
    {{.name = "strong_effect", .subjects = 40, .strong_effect = true, .few_values = true}, {2, 3}},
    {{.name = "heavy_tails", .heavy_tails = true}, {2, 3}},
    {{.name = "ties", .subjects = 60, .few_values = true}, {2, 3}},
    {{.name = "tiny", .subjects = 7, .variants = 6, .folds = 2, .few_values = true}, {2, 4}},
    {{.name = "repeats", .variants = 9, .folds = 3, .repeats = 3, .uneven_folds = true}, {2, 3}},
    {{.name = "many_folds", .subjects = 200, .variants = 8, .folds = 60}, {2}},
    {{.name = "huge_strata", .subjects = 280'000, .variants = 5, .folds = 2}, {2}},
    {{.name = "missing",
      .variants = 9,
      .missing_in_cases = 0.05,
      .missing_in_controls = 0.05,
      .complete_every = 3},
     {1, 2, 3, 4}},
    {{.name = "unequal_missing",
      .repeats = 2,
      .missing_in_cases = 0.3,
      .missing_in_controls = 0.02,
      .complete_every = 4},
     {2, 3}},
    {{.name = "mostly_missing",
      .subjects = 100,
      .variants = 8,
      .missing_in_cases = 0.8,
      .missing_in_controls = 0.6},
     {2, 3}},
    {{.name = "category",
      .missing_in_cases = 0.1,
      .missing_in_controls = 0.05,
      .complete_every = 3,
      .missing_is_a_level = true},
     {2, 3}},
    {{.name = "em",
      .variants = 8,
      .em_iterations = 30,
      .missing_in_cases = 0.15,
      .missing_in_controls = 0.05},
     {1, 2}},
    {{.name = "short_em",
      .variants = 8,
      .folds = 3,
      .repeats = 2,
      .em_iterations = 2,
      .missing_in_cases = 0.1,
      .missing_in_controls = 0.1,
      .complete_every = 4,
      .heavy_tails = true},
     {3, 4}},
    {{.name = "factors", .variants = 7, .factor_levels = {16, 4, 10, 2}}, {1, 2, 3}},
    {{.name = "incomplete_factors",
      .variants = 7,
      .em_iterations = 1,
      .missing_in_cases = 0.05,
      .factor_levels = {4, 9}},
     {2, 3}},
};

class BackendTest : public testing::TestWithParam<std::tuple<Platform, Statistic>> {
 protected:
  void SetUp() override {
    if (!platform().unavailable_because.empty()) GTEST_SKIP() << platform().unavailable_because;
  }

  static const Platform& platform() { return std::get<0>(GetParam()); }

  static RandomStudy study_of(StudyRecipe recipe) {
    recipe.statistic = std::get<1>(GetParam());
    if (recipe.statistic == Statistic::surv) recipe.em_iterations = 0;
    return RandomStudy(recipe);
  }

  static Leaderboard run(const Problem& problem, int order, bool prune, const Leaderboard& start) {
    return with_threads(platform().threads, [&] {
      return search(problem, order, *platform().make_backend(problem, order, prune), start);
    });
  }

  // The second run knows the final cutoffs from the start, so a bound that is too low cannot slip through
  // while they are still rising.
  static void expect_screen_loses_nothing(const RandomStudy& study, int order, int top) {
    SCOPED_TRACE(testing::Message() << study.recipe.name << ", seed " << study.recipe.seed << ", order "
                                    << order);
    const Problem problem = study.problem();
    Leaderboard start(problem.study().splits(), top);
    const Leaderboard expected = search(problem, order, *make_cpu_backend(problem, order, false), start);
    EXPECT_TRUE(run(problem, order, true, start) == expected);
    start.raise_cutoffs(expected.cutoffs());
    EXPECT_TRUE(run(problem, order, true, start) == expected);
  }

  // With one combination and cutoffs equal to its scores, each split's bound is put to the test on its own.
  // `sweep(leaderboard)` runs the backend.
  static void expect_each_bound_holds(const Leaderboard& exact, const auto& sweep) {
    const int splits = static_cast<int>(exact.winners().size());
    for (int target = 0; target <= splits; ++target) {
      std::vector<double> cutoffs(splits + 1, 1e20);
      cutoffs[target] = exact.cutoffs()[target];
      Leaderboard found(splits, 1);
      found.raise_cutoffs(cutoffs);
      sweep(found);
      EXPECT_TRUE(target < splits ? found.winners()[target] == exact.winners()[target]
                                  : found.top() == exact.top())
          << "cutoff " << target;
    }
  }

  static void expect_each_bound_holds(const RandomStudy& study) {
    SCOPED_TRACE(testing::Message() << "seed " << study.recipe.seed);
    const Problem problem = study.problem();
    const int order = problem.size();
    const Leaderboard exact =
        search(problem, order, *make_cpu_backend(problem, order, false), {problem.study().splits(), 1});
    expect_each_bound_holds(
        exact, [&](Leaderboard& leaderboard) { leaderboard = run(problem, order, true, leaderboard); });
  }
};

TEST_P(BackendTest, ScreenLosesNothingOnAwkwardShapes) {
  for (const Shape& shape : kShapes) {
    const RandomStudy study = study_of(shape.recipe);
    for (const int order : shape.orders) expect_screen_loses_nothing(study, order, 4);
  }
}

TEST_P(BackendTest, ScreenLosesNothingAcrossPanelEdges) {
  expect_screen_loses_nothing(study_of({.subjects = 70, .variants = 258, .folds = 2}), 2, 100);
  expect_screen_loses_nothing(
      study_of({.subjects = 64, .variants = 162, .folds = 2, .missing_in_cases = 0.02, .complete_every = 2}),
      2, 100);
  expect_screen_loses_nothing(study_of({.subjects = 50, .variants = 68, .folds = 2}), 3, 100);
}

TEST_P(BackendTest, EverySplitsBoundIsAtLeastItsScore) {
  for (int seed = 0; seed < 120; ++seed) {
    expect_each_bound_holds(study_of({.subjects = 10 + seed * seed / 16,
                                      .variants = 2 + seed % 3,
                                      .folds = 3,
                                      .em_iterations = seed % 8 == 1 ? 2 : 0,
                                      .case_share = seed % 5 == 0 ? 0.1 : 0.5,
                                      .missing_in_cases = 0.1 * (seed % 2),
                                      .missing_in_controls = seed % 4 == 1 ? 0.03 : 0,
                                      .heavy_tails = seed % 7 == 0,
                                      .few_values = seed % 11 < 3,
                                      .seed = static_cast<std::uint64_t>(seed)}));
  }
}

// A screen may leave these uncounted at first.
TEST_P(BackendTest, BoundsHoldWithAFewRareHomozygotesOrMissingCalls) {
  for (int seed = 0; seed < 48; ++seed) {
    expect_each_bound_holds(study_of({.subjects = 150 + 5 * seed,
                                      .variants = 2 + seed % 3,
                                      .folds = 3,
                                      .em_iterations = seed % 2 * 3,
                                      .lowest_maf = 0.04,
                                      .highest_maf = seed % 5 < 3 ? 0.14 : 0.5,
                                      .missing_in_cases = seed % 4 == 0 ? 0 : 0.02,
                                      .missing_is_a_level = seed % 4 == 2,
                                      .seed = static_cast<std::uint64_t>(seed)}));
  }
}

// A screen may round residuals more coarsely the more combinations there are, and 16-bit sums round most
// where classes are large and unequal.
TEST_P(BackendTest, BoundsHoldWithCoarseRounding) {
  for (int seed = 0; seed < 4; ++seed) {
    const RandomStudy study = study_of({.subjects = seed < 2 ? 700 : 9000,
                                        .variants = 400,
                                        .folds = 2,
                                        .em_iterations = seed == 1 ? 2 : 0,
                                        .case_share = 0.37,
                                        .missing_in_cases = 0.03 * (seed % 2),
                                        .seed = static_cast<std::uint64_t>(seed)});
    const Problem problem = study.problem();
    const auto cpu = make_cpu_backend(problem, 4, false);
    const auto backend = platform().make_backend(problem, 4, true);
    for (int lane = 0; lane < 400 - 30; lane += 123) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", lane " << lane);
      const std::array tiles = {Tile{{lane + 5, lane + 17, lane + 29}, 3, 1, lane, lane + 1}};
      Leaderboard exact(2, 1);
      cpu->sweep(tiles, exact);
      expect_each_bound_holds(exact, [&](Leaderboard& leaderboard) { backend->sweep(tiles, leaderboard); });
    }
  }
}

TEST_P(BackendTest, ScreenPassesFewNullCombinations) {
  const auto expect_few = [](const StudyRecipe& recipe, int order, double most = 0.25) {
    const RandomStudy study = study_of(recipe);
    const Problem problem = study.problem();
    EXPECT_LT(share_passed(problem, order, *platform().make_backend(problem, order, true)), most)
        << "order " << order << ", missing " << recipe.missing_in_cases;
  };
  for (const auto& [order, variants] : {std::pair{2, 70}, {3, 20}, {4, 13}}) {
    StudyRecipe recipe{.subjects = 2400, .variants = variants, .folds = 3, .stratified_folds = true};
    expect_few(recipe, order);
    recipe.missing_in_cases = 0.02;
    recipe.missing_in_controls = 0.005;
    if (std::get<1>(GetParam()) == Statistic::surv) continue;
    expect_few(recipe, order);
    // The cutoffs of so small a search are low, and the bounds allow for whatever EM may do.
    recipe.em_iterations = 2;
    expect_few(recipe, order, order < 4 ? 0.25 : 0.7);
  }
}

// As under aft with censoring: nearly every cell gets one label, and the scores stay close to 0.5.
TEST_P(BackendTest, ScreenPassesFewWhenResidualsAreFarFromZero) {
  if (std::get<1>(GetParam()) == Statistic::gmdr) GTEST_SKIP() << "its residuals always add up to zero";
  for (const double offset : {-0.4, 0.4}) {
    const RandomStudy study =
        study_of({.subjects = 2400, .variants = 50, .folds = 3, .residual_offset = offset});
    const Problem problem = study.problem();
    EXPECT_LT(share_passed(problem, 2, *platform().make_backend(problem, 2, true)), 0.25) << offset;
  }
}

TEST_P(BackendTest, ScoresEveryCombinationAsTheCpuDoes) {
  const RandomStudy study = study_of(
      {.variants = 6, .repeats = 2, .em_iterations = 5, .missing_in_cases = 0.1, .factor_levels = {5}});
  const Problem problem = study.problem();
  for (int order = 1; order <= 4; ++order) {
    const Leaderboard start(problem.study().splits(), 1000);
    const Leaderboard found = run(problem, order, false, start);
    EXPECT_EQ(found.top().size(), count_combinations(problem.size(), order));
    EXPECT_TRUE(found == search(problem, order, *make_cpu_backend(problem, order, false), start));
    EXPECT_NO_THROW(check_against_cpu(problem, order, *platform().make_backend(problem, order, true)));
  }
}

std::vector<BackendTest::ParamType> platforms_and_statistics() {
  std::vector<BackendTest::ParamType> all;
  for (const Platform& platform : platforms()) {
    for (const Statistic statistic : platform.statistics) all.emplace_back(platform, statistic);
  }
  return all;
}

INSTANTIATE_TEST_SUITE_P(All, BackendTest, testing::ValuesIn(platforms_and_statistics()),
                         [](const auto& info) {
                           return std::get<0>(info.param).name + "_" + name_of(std::get<1>(info.param));
                         });

}  // namespace
}  // namespace episweep::test
