#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "output/cells_tsv.hpp"
#include "output/figures.hpp"
#include "output/models_tsv.hpp"
#include "output/results_json.hpp"
#include "output/summary.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// One model with details, and one beyond the limit.
Results one_pair(TraitKind kind, double log10_adjusted_p = -2) {
  ModelDetails details;
  details.variants = {{false, {"A/A", "A/G"}, 1, Locus{"7", 100}, RatioTest{1.5, 1, -1, 0}, 0.125},
                      {true, {"-x"}, 0, std::nullopt, std::nullopt, 0}};
  details.pairs = {{{0, 1}, 0.5, 40, 0.25}};
  details.cells = {{{0, 0}, true, {3, 3, 2.5, 0.5, 1.5, 7}, CaseCounts{3.5, 0}, Effect{INFINITY}},
                   {{1, 0}, false, {}, std::nullopt, std::nullopt}};
  details.high = {details.cells[0].outcomes, {{0, 1, 3}}};
  details.effect = {2, Interval{1, 4}};
  details.interaction = {9.5, 4, -3, log10_adjusted_p};
  details.cautious_interaction = {9, 3, -2.5, -1.5};
  details.information = 0.375;
  details.information_gain = 0.25;
  details.proxy_group = 1;

  Results results;
  results.score = "t";
  results.trait_kind = kind;
  results.best = {{"=1+1", "b"}, 3, 1, 0.5, 0.5, 0.5, 0.01, details};
  results.orders = {{2, 10, results.best, 0, 0, {}, {results.best, Model{{"c", "d"}}}}};
  return results;
}

TEST(CellsTsv, CaseControl) {
  EXPECT_THAT(
      lines_of(cells_tsv(one_pair(TraitKind::two_class))),
      ElementsAre("order\trank\tvariants\tgenotypes\trisk\tsubjects\tcases\tcontrols\tem_cases\tem_controls\t"
                  "odds_ratio\tci_low\tci_high",
                  "2\t1\t'=1+1,b\tA/A,'-x\thigh\t3\t3\t0\t3.5\t0\tInf\tNA\tNA",
                  "2\t1\t'=1+1,b\tA/G,'-x\tlow\t0\t0\t0\tNA\tNA\tNA\tNA\tNA",
                  "2\t2\tc,d\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA"));
}

TEST(CellsTsv, OtherTraits) {
  EXPECT_THAT(cells_tsv(one_pair(TraitKind::quantitative)),
              HasSubstr("subjects\tmean\tstandard_deviation\n2\t1\t'=1+1,b\tA/A,'-x\thigh\t3\t2.5\t0.5\n"));
  EXPECT_THAT(cells_tsv(one_pair(TraitKind::survival)),
              HasSubstr("events\texpected_events\tobserved_over_expected\tmedian_survival\n"
                        "2\t1\t'=1+1,b\tA/A,'-x\thigh\t3\t3\t1.5\t2\t7\n"));
}

TEST(ModelsTsv, HoldsTheMainDetails) {
  const std::vector<std::string> rows = lines_of(models_tsv(one_pair(TraitKind::two_class)));
  EXPECT_THAT(rows[1], testing::EndsWith("\t0.01\t9.5\t4\t-3\t-2\tno\t2\t1\t4\t0.375\t0.25\t0.5\t40\t1"));
  for (const std::string& row : rows) EXPECT_EQ(std::ranges::count(row, '\t'), 22);
}

TEST(ResultsJson, HoldsTheDetails) {
  const auto best = [](TraitKind kind) {
    return nlohmann::json::parse(results_json(one_pair(kind), Config(), ""))["best"];
  };
  EXPECT_EQ(best(TraitKind::two_class)["adjusted_p"], 0.01);
  EXPECT_EQ(best(TraitKind::two_class)["details"], nlohmann::json::parse(R"({
    "interaction": {"statistic": 9.5, "df": 4, "log10_p": -3, "log10_adjusted_p": -2},
    "cautious_interaction": {"statistic": 9, "df": 3, "log10_p": -2.5, "log10_adjusted_p": -1.5},
    "effect": {"estimate": 2, "ci_low": 1, "ci_high": 4},
    "information": 0.375, "information_gain": 0.25, "proxy_group": 1,
    "high": {"subjects": 3, "cases": 3, "controls": 0}, "low": {"subjects": 0, "cases": 0, "controls": 0},
    "variants": [
      {"name": "=1+1", "factor": false, "chromosome": "7", "position": 100, "genotypes": ["A/A", "A/G"],
       "commonest": "A/G", "own_effect": {"statistic": 1.5, "df": 1, "log10_p": -1, "log10_adjusted_p": 0},
       "information": 0.125},
      {"name": "b", "factor": true, "chromosome": null, "position": null, "genotypes": ["-x"],
       "commonest": "-x", "own_effect": null, "information": 0}],
    "pairs": [{"variants": ["=1+1", "b"], "r2": 0.5, "distance": 40, "information_gain": 0.25}],
    "cells": [
      {"genotypes": ["A/A", "-x"], "risk": "high", "subjects": 3, "cases": 3, "controls": 0, "em_cases": 3.5,
       "em_controls": 0, "odds_ratio": {"estimate": "Infinity", "ci_low": null, "ci_high": null}},
      {"genotypes": ["A/G", "-x"], "risk": "low", "subjects": 0, "cases": 0, "controls": 0, "em_cases": null,
       "em_controls": null, "odds_ratio": null}]})"));
  EXPECT_EQ(best(TraitKind::survival)["details"]["high"], nlohmann::json::parse(R"({
    "subjects": 3, "events": 3, "expected_events": 1.5, "median_survival": 7,
    "curve": [{"time": 0, "survival": 1, "at_risk": 3}]})"));
}

TEST(Summary, ClaimsAnInteractionOnlyIfEveryTestAgrees) {
  EXPECT_THAT(
      summary(one_pair(TraitKind::survival)),
      AllOf(HasSubstr("linked variants can do so without interacting"), HasSubstr("linked (r2 up to 0.50)")));
  Results results = one_pair(TraitKind::survival);
  results.best.details->pairs[0].r2 = 0.1;
  EXPECT_THAT(summary(results),
              HasSubstr("interaction test, but the search is not yet tested against chance"));
  results.permuted_cv_test.resize(99);
  results.p_value = 0.06;
  EXPECT_THAT(summary(results), HasSubstr("interaction test, but the search did no better than on shuffled"));
  results.p_value = 0.05;
  const std::string text = summary(results);
  EXPECT_THAT(text, HasSubstr("  without the thin cells: p = 0.0032 on 3 df, 0.032 adjusted\n"));
  EXPECT_THAT(
      text, HasSubstr("Evidence of interaction beyond all lower-order effects: p = 0.001 on 4 df, 0.01 adj"));
  EXPECT_THAT(text, HasSubstr("  '=1+1 alone: p = 0.1 on 1 df, 1 adjusted\n"));
  EXPECT_THAT(text, HasSubstr("hazard ratio 2 (95% CI 1 to 4)"));

  EXPECT_THAT(summary(one_pair(TraitKind::survival, -1.3)), HasSubstr("No evidence of interaction"));
}

TEST(Summary, NamesAnInteractionThatIsNotTheBestModel) {
  Results results = one_pair(TraitKind::survival);
  EXPECT_THAT(summary(results), testing::Not(HasSubstr("other listed model")));
  std::vector<Model>& top = results.orders[0].top;
  top[1].details = one_pair(TraitKind::survival, -1.5).best.details;
  top.push_back(one_pair(TraitKind::survival, -2).best);
  top.back().variants = {"e", "f"};
  top[1].details->pairs[0].r2 = top.back().details->pairs[0].r2 = 0.1;
  EXPECT_THAT(summary(results),
              HasSubstr("2 other listed models, most clearly by\n  e,f: p = 0.001 on 4 df, 0.01 adjusted\n"));
}

TEST(ResultsJson, IsLaidOutAsOneTreeWouldBe) {
  Results results = one_pair(TraitKind::survival);
  results.orders.push_back({3, 10, Model{{"]", "\n", "x"}}, 0, 0, {}, {}});
  const std::string text = results_json(results, {}, "", {});
  EXPECT_EQ(text, nlohmann::ordered_json::parse(text).dump(2) + '\n');
}

TEST(Figures, APValueIsNeverWrittenAsZero) {
  EXPECT_EQ(p_text(-5.5), "3.2e-06");
  EXPECT_EQ(p_text(-1205.5), "3.2e-1206");
  EXPECT_EQ(p_text(-400.0001), "1e-400");
}

}  // namespace
}  // namespace episweep::test
