#include "config/parse.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

using Flags = std::vector<std::string>;

auto parsing_survival(Flags flags) {
  flags.insert(flags.end(), {"--time=days", "--event=died"});
  return parsing(flags);
}

TEST(Methods, NamesMatchTheirEnumerators) {
  using enum Method;
  EXPECT_EQ(with_table({}).method, std::nullopt);
  EXPECT_EQ(with_table({"--method=mdr"}).method, mdr);
  EXPECT_EQ(with_table({"--method=QMDR"}).method, qmdr);
  const std::map<std::string, Method> for_times = {{"gmdr", gmdr}, {"surv", surv}, {"cox", cox},
                                                   {"qcox", qcox}, {"aft", aft},   {"daft", daft},
                                                   {"raft", raft}, {"qaft", qaft}};
  for (const auto& [name, method] : for_times) {
    EXPECT_EQ(with_table({"--time=t", "--method", name}).method, method);
  }
  const Config config = with_table({"--time=t", "--method=raft", "--aft-distribution=loglogistic",
                                    "--censored-residual=expected", "--raft-bounds", "-0.5,2"});
  EXPECT_EQ(config.aft_distribution, AftDistribution::loglogistic);
  EXPECT_EQ(config.censored_residual, CensoredResidual::expected);
  EXPECT_THAT(config.raft_bounds, testing::ElementsAre(-0.5, 2));
}

TEST(Methods, TheTraitsKeysMustSuitTheMethod) {
  EXPECT_THAT(parsing({"--method=cox"}), refuses("cox needs survival times", "`time`"));
  EXPECT_THAT(parsing_survival({"--method=qmdr"}), refuses("qmdr", "'days'", "gmdr, surv, cox"));
  EXPECT_THAT(parsing_survival({"--trait=y"}), refuses("'y'", "'days'", "`event`"));
  EXPECT_THAT(parsing({"--event=died"}), refuses("--event", "`time`"));
  EXPECT_THAT(parsing({"--entry=born", "--method=gmdr"}), refuses("--entry", "`time`"));
  EXPECT_THAT(parsing({"--case=1", "--method=qmdr"}), refuses("--case", "two classes"));
}

TEST(Methods, WhatAMethodCannotHonourIsRefused) {
  EXPECT_THAT(parsing({"--method=mdr", "--covariates=age,sex"}), refuses("'age', 'sex'", "`method` to gmdr"));
  EXPECT_THAT(parsing_survival({"--method=surv", "--covariates=age"}), refuses("'age'", "`method` to qcox"));
  EXPECT_THAT(parsing_survival({"--method=surv", "--missing=em"}), refuses("EM", "`missing` to available"));
  for (const char* method : {"surv", "aft", "daft", "raft", "qaft"}) {
    EXPECT_THAT(parsing_survival({"--entry=born", "--method", method}), refuses("'born'", "gmdr, cox, qcox"));
  }
  for (const char* method : {"", "gmdr", "cox", "qcox"}) {
    EXPECT_NO_THROW(parsing_survival({"--entry=born", "--method", method})());
    EXPECT_THAT(parsing_survival({"--aft-distribution=lognormal", "--method", method}),
                refuses("AFT methods"));
    EXPECT_THAT(parsing_survival({"--censored-residual=raw", "--method", method}), refuses("AFT methods"));
    EXPECT_THAT(parsing_survival({"--em-iterations=30", "--method", method}), refuses("set `missing` to em"));
  }
  EXPECT_THAT(parsing_survival({"--method=aft", "--raft-bounds=-1,1"}), refuses("`method` is raft"));
}

TEST(Methods, RaftBoundsLieAroundZero) {
  for (const char* bounds : {"1,-1", "0,1", "-1,0", "-1", "-1,1,2", "-1,inf"}) {
    EXPECT_THAT(parsing_survival({"--method=raft", "--raft-bounds", bounds}),
                refuses("--raft-bounds", "a negative and then a positive"));
  }
}

}  // namespace
}  // namespace episweep::test
