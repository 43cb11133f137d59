#include "engine/permutation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/search.hpp"
#include "support/random_study.hpp"

namespace episweep::test {
namespace {

Config permuting(int permutations, PermutationNull null = PermutationNull::association) {
  Config config;
  config.permutations = permutations;
  config.permutation_null = null;
  config.backend = BackendChoice::cpu;
  return config;
}

TEST(Permutation, MovesRiskScoresAndFoldsTogether) {
  const RandomStudy study({.statistic = Statistic::qmdr, .repeats = 2});
  const Problem observed = study.problem();
  const auto subjects_of = [](const Problem& problem) {
    const Study& s = problem.study();
    std::vector<std::tuple<std::int64_t, std::int64_t, int, int, int>> subjects;
    subjects.reserve(s.subjects);
    for (int i = 0; i < s.subjects; ++i) {
      subjects.emplace_back(s.values[i], s.squares[i], s.positive[i], s.held_out_split(0, i),
                            s.held_out_split(1, i));
    }
    return subjects;
  };
  const Permutation permutation(observed, permuting(1), 1);
  EXPECT_NE(subjects_of(permutation.problem()), subjects_of(observed));
  EXPECT_TRUE(std::ranges::is_permutation(subjects_of(permutation.problem()), subjects_of(observed)));
}

TEST(Permutation, MovesTimesWithTheirEvents) {
  const RandomStudy study({.statistic = Statistic::surv});
  const Problem observed = study.problem();
  const auto events_in_time = [](const RiskScores& risk) {
    std::vector<int> events(risk.positive.size());
    std::ranges::transform(risk.latest_first, events.begin(),
                           [&](TimeStep step) { return risk.positive[step.subject]; });
    return events;
  };
  const Permutation permutation(observed, permuting(1), 1);
  EXPECT_NE(permutation.problem().risk().positive, study.risk.positive);
  EXPECT_EQ(events_in_time(permutation.problem().risk()), events_in_time(study.risk));
}

TEST(Permutation, DrawsEveryArrangementEquallyOften) {
  const RandomStudy study({.statistic = Statistic::qmdr, .subjects = 3, .variants = 1});
  const Problem observed = study.problem();
  std::map<std::vector<std::int64_t>, int> seen;
  for (int number = 1; number <= 6000; ++number)
    ++seen[Permutation(observed, permuting(1), number).problem().risk().values];
  ASSERT_EQ(seen.size(), 6);
  for (const auto& [arrangement, count] : seen) EXPECT_NEAR(count, 1000, 110);
}

TEST(Permutation, PValuesCountTheSearchesOfEachPermutationOnItsOwn) {
  for (const Statistic statistic : kStatistics) {
    const RandomStudy study(
        {.statistic = statistic, .subjects = 100, .variants = 8, .missing_in_cases = 0.03});
    const Problem problem = study.problem();
    Config config = permuting(19);
    const Results results = search(problem, config);
    const Model& model = results.orders[1].top[1];
    int higher_tests = 0;
    int higher_trains = 0;
    for (int number = 1; number <= 19; ++number) {
      const Results permuted = search(Permutation(problem, config, number).problem(), permuting(0));
      const auto largest = [](const Results& r) {
        return std::max(r.orders[0].cv_test, r.orders[1].cv_test);
      };
      higher_tests += largest(permuted) >= largest(results) ? 1 : 0;
      higher_trains += permuted.orders[1].top[0].train >= model.train ? 1 : 0;
    }
    EXPECT_EQ(results.p_value, (1 + higher_tests) / 20.0);
    EXPECT_EQ(model.adjusted_p, (1 + higher_trains) / 20.0);
    config.threads = 5;
    EXPECT_EQ(search(problem, config), results);
    config.backend = BackendChoice::cuda;
    EXPECT_EQ(search(problem, config), results);
  }
}

TEST(Permutation, OneNullStudyInTwentyIsSignificant) {
  int significant = 0;
  for (std::uint64_t seed = 1; seed <= 500; ++seed) {
    const RandomStudy study({.subjects = 150, .variants = 5, .folds = 3, .seed = seed});
    Config config = permuting(19);
    config.seed = seed;
    config.threads = 1;
    significant += *search(study.problem(), config).p_value <= 0.05 ? 1 : 0;
  }
  // The central 99% of a binomial with 500 trials and a chance of 0.05.
  EXPECT_GE(significant, 13);
  EXPECT_LE(significant, 38);
  RecordProperty("significant", significant);
}

TEST(Permutation, AMainEffectRejectsOnlyTheAssociationNull) {
  const RandomStudy study({.variants = 6, .strong_effect = true});
  const Problem problem = study.problem();
  EXPECT_EQ(search(problem, permuting(99)).p_value, 0.01);
  const Config config = permuting(99, PermutationNull::main_effects);
  const Results results = search(problem, config);
  EXPECT_GT(results.p_value, 0.05);
  const Permutation permutation(problem, config, 1);
  EXPECT_NE(permutation.problem().variables()[3], study.variables[3]);
  EXPECT_EQ(search(permutation.problem(), permuting(0)).orders[0].best.overall,
            results.orders[0].best.overall);
}

}  // namespace
}  // namespace episweep::test
