#include "app/program.hpp"

namespace episweep::test {
namespace {

using testing::HasSubstr;

const Arguments kClasses = {"--table=classes.tsv"};
const Arguments kValues = {"--table=values.tsv", "--covariates=z"};
const Arguments kTimes = {"--bfile=times", "--pheno=times.pheno", "--time=time", "--event=event"};
const Arguments kAdjusted = {"--covariates=z"};

class Methods : public Program {
 protected:
  void SetUp() override {
    simulate("classes.tsv", {"--missing-rate=0.03"});
    simulate("values.tsv", {"--missing-rate=0.03", "--trait=quantitative", "--covariate-effect=2"});
    simulate("times",
             {"--missing-rate=0.03", "--trait=survival", "--covariate-effect=0.3", "--censoring=0.1"});
  }

  nlohmann::json search(const Arguments& flags) const {
    succeed(Arguments{"run", "--force"} + flags);
    return results();
  }
};

TEST_F(Methods, TheDefaultsFollowTheTrait) {
  const auto expect = [&](const Arguments& flags, const std::string& method, const std::string& missing) {
    const Outcome outcome = succeed(Arguments{"run", "--force"} + flags);
    EXPECT_THAT(outcome.err, HasSubstr("Method: " + method + " (the default"));
    EXPECT_THAT(outcome.out, HasSubstr("Method " + method + "."));
    EXPECT_EQ(results()["config"]["method"], method);
    EXPECT_EQ(results()["config"]["missing"], missing);
  };
  expect(kValues, "qmdr", "available");
  expect(kTimes, "qcox", "available");
  expect({"--bfile=times", "--pheno=times.pheno", "--trait=event", "--covariates=z"}, "gmdr", "available");
  expect(kClasses, "mdr", "em");
  const nlohmann::json stored = results()["config"];
  EXPECT_EQ(stored["trait"], "status");
  EXPECT_EQ(stored["case"], "1");
  EXPECT_NEAR(stored["geno"].get<double>(), 0.13, 0.011);
}

TEST_F(Methods, TheNullModelRecoversTheCovariatesEffect) {
  EXPECT_TRUE(search(kClasses).at("null_model").is_null());
  const nlohmann::json model = search(kValues)["null_model"];
  EXPECT_EQ(model["family"], "linear");
  const nlohmann::json& z = model["coefficients"].back();
  EXPECT_EQ(z["name"], "z");
  EXPECT_NEAR(z["estimate"].get<double>(), 2, 0.15);
  // The class and the error each add a variance of 0.25, and there are 200 subjects.
  EXPECT_NEAR(z["standard_error"].get<double>(), 0.05, 0.01);
}

TEST_F(Methods, AMethodMustSuitTheTraitThatIsRead) {
  expect_refusal({"run", "--table=values.tsv", "--ignore=z", "--method=mdr"}, {"'value'", "qmdr"});
  expect_refusal({"run", "--table=values.tsv", "--ignore=z", "--em-iterations=3"}, {"`missing` is em"});
}

struct Case {
  std::string method;
  Arguments input;
  std::string score;
};

class EveryPolicy : public Methods, public testing::WithParamInterface<Case> {};

TEST_P(EveryPolicy, FindsThePairAndEqualsTheSearchWithoutScreens) {
  const auto& [method, input, score] = GetParam();
  for (const std::string policy : {"complete", "category", "mode", "available", "em"}) {
    if (method == "surv" && policy == "em") continue;
    SCOPED_TRACE(policy);
    const Arguments flags =
        input + Arguments{"--method", method, "--missing", policy, "--orders=1,2,3", "--top=3"};
    const nlohmann::json screened = search(flags);
    EXPECT_EQ(screened["score"], score);
    EXPECT_EQ(screened["orders"][1]["best"]["variants"], (Arguments{"snp3", "snp8"}));
    EXPECT_EQ(search(flags + Arguments{"--prune=false"})["orders"], screened["orders"]);
  }
}

INSTANTIATE_TEST_SUITE_P(Methods, EveryPolicy,
                         testing::Values(Case{"mdr", kClasses, "balanced_accuracy"},
                                         Case{"qmdr", kValues, "t"},
                                         Case{"gmdr", kClasses, "weighted_balanced_accuracy"},
                                         Case{"gmdr", kValues, "weighted_balanced_accuracy"},
                                         Case{"gmdr", kTimes + kAdjusted, "weighted_balanced_accuracy"},
                                         Case{"surv", kTimes, "log_rank"},
                                         Case{"cox", kTimes + kAdjusted, "balanced_accuracy"},
                                         Case{"qcox", kTimes + kAdjusted, "t"},
                                         Case{"aft", kTimes + kAdjusted, "balanced_accuracy"},
                                         Case{"daft", kTimes + kAdjusted, "balanced_accuracy"},
                                         Case{"raft", kTimes + kAdjusted, "balanced_accuracy"},
                                         Case{"qaft", kTimes + kAdjusted, "t"}),
                         [](const auto& test) { return test.param.method + std::to_string(test.index); });

}  // namespace
}  // namespace episweep::test
