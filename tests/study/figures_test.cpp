#include <gmock/gmock.h>

#include <cmath>

#include "cohort/log.hpp"
#include "study/statistics.hpp"
#include "study/studied.hpp"

namespace episweep::test {
namespace {

using testing::HasSubstr;
using testing::Not;

double number(const Record& record, const std::string& column) { return std::stod(record.at(column)); }

TEST(StudyStatistics, WilsonIntervalsAreThoseOfNewcombe) {
  const Effect share = study::wilson_share(81, 263);
  EXPECT_NEAR(share.interval->low, 0.2553, 5e-5);
  EXPECT_NEAR(share.interval->high, 0.3662, 5e-5);
  EXPECT_EQ(study::wilson_share(0, 20).interval->low, 0);
  EXPECT_NEAR(study::wilson_share(0, 20).interval->high, 0.1611, 5e-5);
}

// With half a pair added to each kind, 12.5 and 2.5 of 100 differ: the variance is (0.15 - 0.1^2) / 100.
TEST(StudyStatistics, APairedDifferenceRestsOnTheDiscordantPairs) {
  const Effect difference = study::paired_difference(12, 2, 98);
  EXPECT_EQ(difference.estimate, 10.0 / 98);
  EXPECT_NEAR(difference.interval->low, 0.1 - 1.96 * std::sqrt(0.0014), 1e-5);
  EXPECT_NEAR(difference.interval->high, 0.1 + 1.96 * std::sqrt(0.0014), 1e-5);
}

TEST(StudyStatistics, QuantilesOfAHistogram) {
  const std::vector histogram = {0, 1, 0, 2, 1, 0};
  EXPECT_EQ(study::quantile(histogram, 0), 1);
  EXPECT_EQ(study::quantile(histogram, 0.25), 1);
  EXPECT_EQ(study::quantile(histogram, 0.5), 3);
  EXPECT_EQ(study::quantile(histogram, 0.95), 4);
}

using StudyFigures = Studied;

TEST_F(StudyFigures, TheSummaryCountsTheReplicates) {
  carry_out(R"({"replicates": 30, "simulate": {"missing_rate": 0.15}, "baseline": "a",
                "methods": {"a": {"unmasked": true}, "b": {"missing": "complete", "permutations": 19}}})");
  std::map<std::string, double> found;
  std::map<std::string, int> cvcs;
  double significant = 0;
  double cvc_sum = 0;
  for (const Record& replicate : table("replicates.tsv")) {
    found[replicate.at("method")] += int{replicate.at("best") == "snp2,snp5"};
    if (replicate.at("method") != "b") continue;
    ++cvcs[replicate.at("cvc")];
    cvc_sum += number(replicate, "cvc");
    significant += int{number(replicate, "p_value") <= 0.05};
  }
  ASSERT_GT(found["a"], found["b"]);
  ASSERT_GT(significant, 0);
  const Record summary = table("summary.tsv").at(1);
  EXPECT_EQ(number(summary, "power"), found["b"] / 30);
  EXPECT_EQ(number(summary, "gain"), (found["b"] - found["a"]) / 30);
  EXPECT_EQ(number(summary, "significant"), significant / 30);
  EXPECT_EQ(number(summary, "cvc_mean"), cvc_sum / 30);
  EXPECT_EQ(summary.at("false_detection"), "NA");
  std::map<std::string, int> listed;
  for (const Record& record : table("cvc.tsv")) {
    if (record.at("method") == "b") listed[record.at("cvc")] = std::stoi(record.at("replicates"));
  }
  EXPECT_EQ(listed, cvcs);
}

// All six pairs are alike, as every variant has the same frequency.
TEST_F(StudyFigures, WithoutAnEffectThePairIsFoundByChance) {
  carry_out(R"({"replicates": 300, "scenarios": {"effect": [0, 1], "censoring": [0, 0.3]},
                "simulate": {"trait": "survival", "variants": 4, "noise_maf": 0.4}})",
            {{"pool", "effect,censoring"}});
  const std::vector<Record> pooled = table("pooled.tsv");
  ASSERT_EQ(pooled.size(), 2) << "null data sets are never pooled with others";
  EXPECT_EQ(pooled[0].at("replicates"), "600");
  EXPECT_EQ(pooled[0].at("power"), "NA");
  EXPECT_NEAR(number(pooled[0], "false_detection"), 1.0 / 6, 0.05);
  EXPECT_GT(number(pooled[1], "power_low"), 0.25);
}

// A share p of n subjects has a log with variance (1 - p) / (p n). The first cell holds 0.1296 of the
// population.
TEST_F(StudyFigures, LogOddsRatiosCentreOnTheTruthUnlessMissingIsACategory) {
  carry_out(
      R"({"replicates": 200, "simulate": {"cases": 2000, "controls": 2000, "variants": 2, "missing_rate": [0.2, 0]},
                "methods": {"all": {"unmasked": true}, "category": {"missing": "category"}}})");
  const double prevalence = number(table("scenarios.tsv").at(0), "prevalence");
  const double p = 0.1296 * 0.1 / prevalence;
  const double q = 0.1296 * 0.9 / (1 - prevalence);
  const double variance = (1 - p) / (2000 * p) + (1 - q) / (2000 * q);
  EXPECT_NEAR(number(table("odds_ratios.tsv").at(0), "true_log_or"), std::log(p / q), 1e-12);
  const std::vector<Record> summary = table("summary.tsv");
  EXPECT_NEAR(number(summary.at(0), "log_or_bias"), 0, 0.025);
  EXPECT_NEAR(number(summary.at(0), "log_or_mse"), variance, 0.3 * variance);
  EXPECT_NEAR(number(summary.at(1), "log_or_bias"), std::log(0.8 * 0.8), 0.03);
}

TEST_F(StudyFigures, AFailedAnalysisIsCountedAndExplained) {
  carry_out(R"({"simulate": {"trait": "survival", "censoring": 0.97, "effect": 3},
                "methods": {"aft": {"method": "aft", "censored_residual": "raw"}, "qcox": {}}})");
  const std::vector<Record> summary = table("summary.tsv");
  EXPECT_EQ(summary.at(0).at("replicates"), "4");
  EXPECT_NE(summary.at(0).at("failed"), "0");
  EXPECT_EQ(summary.at(1).at("failed"), "0");
  EXPECT_THAT(read_file(dir / "out/replicates.tsv"), HasSubstr("all have one sign"));
  EXPECT_THAT(read_file(dir / "out/report.html"), HasSubstr(" †</text>"));
}

TEST_F(StudyFigures, AFigureThatMustBeZeroIsWarnedOf) {
  const Log log;
  carry_out(R"({"replicates": 1, "methods": {"a": {"orders": [1, 3]}, "b": {"permutations": 18},
                                             "c": {"orders": [1, 2], "permutations": 19}}})");
  EXPECT_THAT(log.text(), AllOf(HasSubstr("'a' cannot find"), HasSubstr("'b' can never be significant"),
                                Not(HasSubstr("'c'"))));
}

TEST_F(StudyFigures, RowsOfOnePoolCanBeToldApart) {
  carry_out(R"({"pool": "model", "scenarios": {"model": {"two": {}, "one": {"penetrance": [0.1, 0.2, 0.3]},
                                                         "flat": {"penetrance": [0.1, 0.1, 0.1]}}}})");
  EXPECT_EQ(table("pooled.tsv").at(0).at("loci"), "2");
  EXPECT_EQ(table("pooled.tsv").at(1).at("loci"), "1");
  EXPECT_THAT(read_file(dir / "out/report.html"),
              AllOf(HasSubstr(">2 planted variants<"), HasSubstr(">1 planted variant<"),
                    HasSubstr(">1 planted variant, no effect<")));
}

TEST_F(StudyFigures, AFactorNeverSharesTheNameOfAColumn) {
  carry_out(
      R"({"scenarios": {"heritability": {"low": {}}, "method": {"a": {}}, "method_level": {"b": {}}}})");
  for (const char* name : {"scenarios.tsv", "summary.tsv", "cvc.tsv", "odds_ratios.tsv"}) {
    const Record first = table(name).at(0);
    EXPECT_EQ(first.at("heritability_level"), "low");
    EXPECT_EQ(first.at("method_level_"), "a");
    EXPECT_EQ(first.at("method_level"), "b");
  }
}

TEST_F(StudyFigures, NamesStayText) {
  carry_out(
      R"({"title": "<b>t", "scenarios": {"<b>f\t": {"=1+1": {}, "<b>l\n": {"group": "<b>g"}}, "cases": [20, 30]},
                "methods": {"<b>m\t": {}}})");
  EXPECT_THAT(read_file(dir / "out/report.html"), AllOf(Not(HasSubstr("<b>")), HasSubstr("&#60;b&#62;g")));
  EXPECT_EQ(table("summary.tsv").at(0).at("<b>f\\t"), "'=1+1");
  for (const char* name : {"replicates.tsv", "scenarios.tsv", "cvc.tsv", "odds_ratios.tsv", "pooled.tsv"}) {
    EXPECT_GE(table(name).size(), 4);
  }
}

}  // namespace
}  // namespace episweep::test
