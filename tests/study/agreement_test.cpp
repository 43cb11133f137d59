#include <gmock/gmock.h>

#include <cmath>

#include "config/run_keys.hpp"
#include "episweep/episweep.hpp"
#include "simulate/simulate.hpp"
#include "study/studied.hpp"

namespace episweep::test {
namespace {

// Repeats a study's only replicate by the recipe of docs/study.md: with `simulate`, and then with `run`.
class Agreement : public Studied {
 protected:
  Results repeat(const Record& replicate, Flags run_flags) const {
    Flags flags = {{"seed", replicate.at("seed")}, {"out", dir / "data.tsv"}, {"force", "true"}};
    for (const std::string& word : split(table("scenarios.tsv").at(0).at("simulate"), ' ')) {
      if (!word.starts_with("--")) continue;
      std::string key = word.substr(2, word.find('=') - 2);
      std::ranges::replace(key, '-', '_');
      flags[key] = word.substr(word.find('=') + 1);
    }
    if (run_flags.erase("unmasked") > 0) flags.erase("missing_rate");
    simulate(make_scenario(settings_of(flags)));
    run_flags.insert({{"table", dir / "data.tsv"},
                      {"seed", replicate.at("seed")},
                      {"out", dir / "run"},
                      {"force", "true"},
                      {"orders", "2"},
                      {"folds", "3"},
                      {"backend", "cpu"}});
    const Results results = run(make_config(settings_of(run_flags)));

    SCOPED_TRACE(replicate.at("method"));
    EXPECT_EQ(split(replicate.at("best"), ','), results.best.variants);
    EXPECT_EQ(std::stoi(replicate.at("cvc")), results.best.cvc);
    EXPECT_EQ(std::stod(replicate.at("train")), results.best.train);
    EXPECT_EQ(std::stod(replicate.at("test")), results.best.test);
    if (results.p_value) {
      EXPECT_EQ(std::stod(replicate.at("p_value")), results.p_value);
    }
    return results;
  }

  // Each method is given to the study and to `run` with the same keys.
  void carry_out_once(const std::string& scenario, const std::vector<Flags>& methods) const {
    nlohmann::ordered_json patch = {{"replicates", 1}, {"simulate", nlohmann::ordered_json::parse(scenario)}};
    for (int number = 0; const Flags& method : methods) patch["methods"][std::to_string(number++)] = method;
    carry_out(patch.dump());
  }

  void expect_same_odds_ratios(const Record& replicate, const Results& results) const {
    const Model& causal = *std::ranges::find(results.orders[0].top, Items{"snp2", "snp5"}, &Model::variants);
    int compared = 0;
    for (const Record& record : table("odds_ratios.tsv")) {
      if (record.at("method") != replicate.at("method") || record.at("estimates") == "0") continue;
      const Cell& cell =
          *std::ranges::find(causal.details->cells, split(record.at("genotypes"), ','),
                             [&](const Cell& each) { return causal.details->genotypes_of(each); });
      EXPECT_NEAR(std::stod(record.at("true_log_or")) + std::stod(record.at("bias")),
                  std::log(cell.odds_ratio->estimate), 1e-12);
      ++compared;
    }
    EXPECT_GE(compared, 6);
  }
};

TEST_F(Agreement, EveryPolicyGivesTheModelAndOddsRatiosOfRun) {
  const std::vector<Flags> methods = {
      {{"missing", "complete"}}, {{"missing", "category"}},
      {{"missing", "mode"}},     {{"missing", "available"}, {"permutations", "9"}},
      {{"repeats", "2"}},        {{"em_iterations", "1"}},
      {{"unmasked", "true"}},    {{"method", "gmdr"}}};
  carry_out_once(R"({"missing_rate": [0.1, 0.03]})", methods);
  const std::vector<Record> replicates = table("replicates.tsv");
  ASSERT_EQ(replicates.size(), methods.size());
  for (std::size_t i = 0; i < methods.size(); ++i)
    expect_same_odds_ratios(replicates[i], repeat(replicates[i], methods[i]));
}

TEST_F(Agreement, SurvivalMethodsGiveTheModelOfRun) {
  const std::vector<Flags> methods = {
      {{"method", "surv"}},
      {{"method", "cox"}, {"covariates", "z"}},
      {{"repeats", "4"}},
      {{"method", "daft"}},
      {{"method", "qaft"}, {"covariates", "z"}, {"censored_residual", "expected"}}};
  carry_out_once(
      R"({"trait": "survival", "censoring": 0.3, "covariate_effect": 1, "linkage": 0.5, "linkage_block": 3})",
      methods);
  for (std::size_t i = 0; i < methods.size(); ++i) {
    Flags flags = methods[i];
    flags.insert({{"time", "time"}, {"event", "event"}});
    if (!flags.contains("covariates")) flags["ignore"] = "z";
    repeat(table("replicates.tsv").at(i), flags);
  }
}

TEST_F(Agreement, AMeasurementGivesTheModelOfRun) {
  carry_out_once(R"({"trait": "quantitative"})", {});
  repeat(table("replicates.tsv").at(0), {});
}

}  // namespace
}  // namespace episweep::test
