#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "cpu/exact_scorer.hpp"
#include "score/scores.hpp"

// Cases that are small enough to solve on paper.
namespace episweep {
namespace {

constexpr std::uint8_t kNa = 9;

// Fits all the given variables on everyone.
struct Fitted {
  Fitted(const std::vector<std::vector<std::uint8_t>>& calls, const RiskScores& risk, int em_iterations = 0) {
    std::vector<Variable> variables;
    Combination all;
    for (const auto& column : calls) {
      all.insert(static_cast<int>(variables.size()));
      variables.emplace_back("v", std::vector<std::string>(3), column);
    }
    const Folds folds{2, {std::vector<std::uint16_t>(calls[0].size())}};
    const Problem problem(variables, risk, folds, em_iterations);
    ExactScorer scorer(problem, problem.max_cells(all.order));
    scorer.fit(all);
    score = scorer.overall_score();
    for (int s = 0; s < problem.study().subjects; ++s) labels += "LH-"[static_cast<int>(scorer.side(2, s))];
  }

  double score;
  std::string labels;
};

RiskScores residuals(CellRule rule, Score score, std::vector<double> values) {
  return residual_scores(rule, score, values);
}

TEST(RatioRule, TiesAreHigh) {
  const Fitted fit({{0, 0, 0, 1, 2, 2}}, two_class_scores({1, 0, 0, 1, 0, 0}));
  EXPECT_EQ(fit.labels, "HHHHLL");
  EXPECT_EQ(fit.score, 0.75);
}

TEST(BalancedAccuracy, EqualFractionsTieExactly) {
  // 1/10 + 2/10 and 3/10 + 0/10 differ as sums of doubles.
  EXPECT_EQ(balanced_accuracy({8, 1}, {2, 9}), balanced_accuracy({10, 3}, {0, 7}));
  EXPECT_EQ(balanced_accuracy({0, 3}, {0, 7}), 0.5);
}

TEST(SumRule, RoundingDoesNotMakeATieHigh) {
  const Fitted fit({{0, 0, 0, 1, 2}},
                   residuals(CellRule::sum, Score::weighted_accuracy, {0.1, 0.2, -0.3, 0.7, -0.7}));
  EXPECT_EQ(fit.labels, "LLLHL");
  EXPECT_NEAR(fit.score, (0.7 + 1) / 2, 1e-15);
}

TEST(MeanRule, GivesThePooledTStatisticAtAnyScale) {
  for (const double unit : {1e-9, 1.0, 1e9}) {
    const Fitted fit({{0, 0, 1, 1, 2}},
                     residuals(CellRule::mean, Score::t, {3 * unit, 5 * unit, 0, 2 * unit, unit}));
    EXPECT_EQ(fit.labels, "HHLLL");
    EXPECT_NEAR(fit.score, 3 / std::sqrt(4.0 / 3 * (1.0 / 2 + 1.0 / 3)), 1e-12);
  }
}

TEST(MeanRule, APerfectSplitIsFiniteAndNoSplitIsZero) {
  const RiskScores risk = residuals(CellRule::mean, Score::t, {0.3, 0.3, -0.1, -0.1});
  EXPECT_EQ(Fitted({{0, 0, 1, 1}}, risk).score, kPerfectT);
  EXPECT_EQ(Fitted({{0, 1, 0, 1}}, risk).score, 0);
}

TEST(LogRank, UsesTheHypergeometricVariance) {
  const std::vector<double> times = {1, 1, 2, 3};
  const Fitted fit({{0, 0, 1, 1}}, log_rank_scores(times, {1, 1, 1, 0}));
  EXPECT_EQ(fit.labels, "HHLL");
  // At time 1, U = 2 - 1 and V = 2 (1/2)(1/2)(2/3). At time 2 no high subject is at risk.
  EXPECT_NEAR(fit.score, 3, 1e-12);
}

TEST(Em, PartlyTypedSubjectsChangeLabelsButAreNotScored) {
  // Typed, each cell has one case and one control. Two more cases have only the first variant, at level 0.
  const std::vector<std::vector<std::uint8_t>> calls = {{0, 0, 1, 1, 0, 0}, {0, 0, 0, 0, kNa, kNa}};
  const RiskScores risk = two_class_scores({1, 0, 1, 0, 1, 1});
  EXPECT_EQ(Fitted(calls, risk).labels, "HHHH--");
  EXPECT_EQ(Fitted(calls, risk, 30).labels, "HHLL--");
  EXPECT_EQ(Fitted(calls, risk, 30).score, 0.5);
}

TEST(Em, APatternWithOnlyEmptyCellsIsSharedEvenly) {
  // No typed case has the first variant at level 1, so the three partly typed ones give 1.5 to each of its
  // cells. Of 4 cases and 6 controls, that outweighs two controls but not three.
  const std::vector<std::vector<std::uint8_t>> calls = {{0, 1, 1, 1, 0, 1, 1, 1, 1, 1},
                                                        {0, kNa, kNa, kNa, 0, 0, 0, 1, 1, 1}};
  for (const int iterations : {1, 1000}) {
    EXPECT_EQ(Fitted(calls, two_class_scores({1, 1, 1, 1, 0, 0, 0, 0, 0, 0}), iterations).labels,
              "H---HHHLLL");
  }
}

// Far from zero, the spread within the best split's groups is lost in rounding before that of EM's split is.
TEST(Ceilings, AreNeverBelowTheScoreAfterEm) {
  constexpr int kSubjects = 100;
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const double offset = trial < 50 ? 0 : 2000.0 * trial;
    std::vector<double> values;
    Folds folds{2, {{}}};
    std::array<std::vector<std::uint8_t>, 2> calls;
    for (int s = 0; s < kSubjects; ++s) {
      values.push_back(offset + static_cast<double>(random() % 1000) / 1000);
      folds.of_subject[0].push_back(s % 2);
      for (auto& column : calls) column.push_back(random() % 10 == 0 ? kNa : random() % 3);
    }
    const std::vector<Variable> variables = {{"a", {"0", "1", "2"}, calls[0]},
                                             {"b", {"0", "1", "2"}, calls[1]}};
    const RiskScores risk = residuals(CellRule::mean, Score::t, values);
    const Problem problem(variables, risk, folds, 30);
    const Combination both{{0, 1}, 2};
    ExactScorer scorer(problem, problem.max_cells(2));
    scorer.fit(both);
    const std::array cutoffs = {scorer.training_scores()[0], 1e20, 1e20};
    EXPECT_TRUE(scorer.contends(both, cutoffs)) << "trial " << trial;
  }
}

}  // namespace
}  // namespace episweep
