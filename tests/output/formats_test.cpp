#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "output/dropped_tsv.hpp"
#include "output/models_tsv.hpp"
#include "output/results_json.hpp"
#include "output/safe_text.hpp"
#include "output/summary.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// The best single variant is not in its top list.
Results two_orders() {
  const Model single{{"a"}, 100, 1, 0.5625, 0.5, 0.55};
  const Model rival{{"b"}, 99, 1, 0.6, 0.4, 0.58};
  const Model pair{{"a", "c"}, 98, 2, 0.75, 0.1 + 0.2, 0.74};
  return {"mdr",
          "balanced_accuracy",
          100,
          pair,
          {{1, 3, single, 0.61, 0.45, {{{"a"}, 0.6}, {{"b"}, 0.62}}, {rival}},
           {2, 5'000'000'000, pair, 0.75, 0.7, {{{"a", "c"}, 0.7}, {{"a", "c"}, 0.8}}, {pair}}},
          std::nullopt};
}

std::string joined(const std::vector<std::string>& names) { return join_names(names); }

TEST(ModelsTsv, ListsTheTopAndAnyBestModelOutsideIt) {
  EXPECT_THAT(
      lines_of(models_tsv(two_orders())),
      testing::ElementsAre(StartsWith("order\trank\tvariants\tbest\ttyped\tcvc\ttrain\ttest\toverall\t"),
                           StartsWith("1\t1\tb\tno\t99\t1\t0.6\t0.4\t0.58\tNA\t"),
                           StartsWith("1\tNA\ta\torder\t100\t1\t0.5625\t0.5\t0.55\tNA\t"),
                           StartsWith("2\t1\ta,c\tsearch\t98\t2\t0.75\t0.30000000000000004\t0.74\tNA\t")));
}

TEST(Summary, NamesTheBestModelAndItsOptimism) {
  const std::string text = summary(two_orders());
  EXPECT_THAT(text, HasSubstr("    1               3        1/2    0.5625    0.5000    0.4500  a\n"));
  EXPECT_THAT(text, HasSubstr("Best overall: a,c (order 2, 98 of 100 subjects scored)"));
  EXPECT_THAT(text, HasSubstr("optimistic"));
}

TEST(Summary, NamesTheMethodAndItsScore) {
  Results results = two_orders();
  EXPECT_THAT(summary(results), HasSubstr("Method mdr. Scores are balanced accuracies"));
  results.method = "qcox";
  results.score = "t";
  results.orders[0].best.train = 1e10;
  results.orders[0].best.test = -12.5;
  EXPECT_THAT(summary(results), HasSubstr("1/2     1e+10  -12.5000    0.4500  a\n"));
  EXPECT_THAT(summary(results), HasSubstr("Method qcox. Scores are t statistics"));
  EXPECT_THAT(summary(results), testing::Not(HasSubstr("accura")));
}

TEST(DroppedTsv, ListsEachNameAsTextWithItsReason) {
  std::vector<Dropped> steps = {{"without 'a\tb'", {}}, {"not in `keep`", {}}};
  steps[0].names.push_back("=1+1");
  steps[0].names.push_back("x\ty");
  steps[1].names.push_back("007");
  EXPECT_EQ(dropped_tsv("subject", steps),
            "subject\treason\n'=1+1\twithout 'a\\tb'\nx\\ty\twithout 'a\\tb'\n007\tnot in `keep`\n");
}

TEST(ResultsJson, HoldsTheNullModelIfThereIsOne) {
  Results results = two_orders();
  const auto stored = [&] {
    return nlohmann::json::parse(results_json(results, Config(), "")).at("null_model");
  };
  EXPECT_TRUE(stored().is_null());
  results.null_model = {"cox", {{"age", 0.25, 0.125}}, {"months"}, std::nullopt, -12.5, 4};
  EXPECT_EQ(stored(), nlohmann::json::parse(R"({
    "family": "cox", "coefficients": [{"name": "age", "estimate": 0.25, "standard_error": 0.125}],
    "dropped": ["months"], "scale": null, "log_likelihood": -12.5, "converged": true, "iterations": 4})"));
}

TEST(ResultsJson, HoldsEveryFigureExactly) {
  const auto json = nlohmann::json::parse(results_json(two_orders(), Config(), "abc"));
  EXPECT_EQ(json["format"], 1);
  EXPECT_EQ(json["samples"], 100);
  EXPECT_EQ(json["config"]["backend"], "auto");
  EXPECT_EQ(json["best"]["test"].get<double>(), 0.1 + 0.2);
  EXPECT_EQ(json["orders"][1]["combinations"], 5'000'000'000);
  EXPECT_EQ(json["orders"][0], nlohmann::json::parse(R"({
    "order": 1, "combinations": 3, "cv_train": 0.61, "cv_test": 0.45,
    "best": {"variants": ["a"], "typed": 100, "cvc": 1, "train": 0.5625, "test": 0.5, "overall": 0.55,
             "details": null},
    "fold_winners": [{"variants": ["a"], "train": 0.6}, {"variants": ["b"], "train": 0.62}],
    "top": [{"variants": ["b"], "typed": 99, "cvc": 1, "train": 0.6, "test": 0.4, "overall": 0.58,
             "details": null}]})"));
}

TEST(ResultsJson, ReplacesInvalidUtf8) {
  Results results = two_orders();
  results.best.variants = {"g\xe8ne", "gène"};
  EXPECT_EQ(nlohmann::json::parse(results_json(results, Config(), ""))["best"]["variants"],
            (std::vector<std::string>{"g\uFFFDne", "gène"}));
}

TEST(ResultsJson, OnlyItsOwnFilesHaveAFingerprint) {
  const TempDir dir;
  EXPECT_EQ(stored_fingerprint(dir.write("ours", results_json(two_orders(), Config(), "abc"))), "abc");
  EXPECT_EQ(stored_fingerprint(dir / "absent"), "");
  for (const char* text : {"", "{", "[1]", "{}", R"({"fingerprint": 1})"}) {
    EXPECT_EQ(stored_fingerprint(dir.write("other", text)), "") << text;
  }
}

TEST(SafeText, OrdinaryNamesAreUnchanged) {
  EXPECT_EQ(joined({"rs12", "1:123_A/G", "HLA-B", "gène 2"}), "rs12,1:123_A/G,HLA-B,gène 2");
}

TEST(SafeText, FormulasBecomeText) {
  EXPECT_EQ(joined({"=1+1", "+a", "-a", "@a", " =a", "'=1+1"}), "'=1+1,'+a,'-a,'@a,' =a,''=1+1");
}

TEST(SafeText, SeparatorsAndControlsAreEscaped) {
  EXPECT_EQ(joined({"a,b", "\"=q\"", "t\tn\n", "\\t", "\x1b[2J", "\xff"}),
            R"(a\x2cb,\x22=q\x22,t\tn\n,\\t,\x1b[2J,\xff)");
}

TEST(SafeText, MessagesKeepTheirPunctuation) {
  EXPECT_EQ(printable("\"a\\b\", 'é' \x1b[2J\r\n\xe2\x82"), R"("a\b", 'é' \x1b[2J\r\n\xe2\x82)");
}

}  // namespace
}  // namespace episweep::test
