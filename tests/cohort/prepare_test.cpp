#include "cohort/prepare.hpp"

#include "cohort/describe.hpp"
#include "cohort/log.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Variables a, b, c and so on, with a digit or '-' per subject. Subjects at odd positions are cases.
Cohort cohort_of(const std::vector<std::string>& columns) {
  Cohort cohort;
  for (int i = 0; i < std::ssize(columns.front()); ++i) {
    cohort.ids.push_back(std::to_string(i));
    cohort.phenotype.is_case.push_back(i % 2);
    cohort.given_folds.push_back(i / 2);
  }
  for (char name = 'a'; const std::string& column : columns) {
    std::vector<std::uint8_t> states;
    for (const char call : column) states.push_back(call == '-' ? 3 : call - '0');
    cohort.variables.push_back({std::string(1, name++), {"0", "1", "2"}, states});
  }
  return cohort;
}

Cohort prepared(Cohort cohort, Config config) {
  config.missing = config.missing.value_or(MissingPolicy::available);
  prepare(cohort, config);
  return cohort;
}

Cohort prepared(const std::vector<std::string>& columns, MissingPolicy missing,
                std::optional<double> geno = 1) {
  Config config;
  config.missing = missing;
  config.geno = geno;
  return prepared(cohort_of(columns), config);
}

TEST(Prepare, AvailableAndEmKeepMissingCalls) {
  for (const MissingPolicy policy : {MissingPolicy::available, MissingPolicy::em}) {
    EXPECT_EQ(calls_of(prepared({"01-2"}, policy).variables[0]), "0 1 - 2");
  }
}

TEST(Prepare, CategoryMakesMissingALevel) {
  const Cohort cohort = prepared({"01-2", "0110"}, MissingPolicy::category);
  EXPECT_EQ(calls_of(cohort.variables[0]), "0 1 NA 2");
  EXPECT_EQ(cohort.variables[0].missing(), 0);
  EXPECT_EQ(cohort.variables[1].levels(), 2);
}

TEST(Prepare, ModeFillsInTheCommonestLevelOrTheFirstOfATie) {
  const Cohort cohort = prepared({"022---", "22110-"}, MissingPolicy::mode);
  EXPECT_EQ(calls_of(cohort.variables[0]), "0 2 2 2 2 2");
  EXPECT_EQ(calls_of(cohort.variables[1]), "2 2 1 1 0 1");
}

TEST(Prepare, CompleteDropsSubjectsAndThenTheLevelsAndVariablesThatVanish) {
  const Cohort cohort = prepared({"0-1201", "121-00", "000100"}, MissingPolicy::complete);
  EXPECT_THAT(cohort.ids, ElementsAre("0", "2", "4", "5"));
  EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(cohort.given_folds, ElementsAre(0, 1, 2, 2));
  EXPECT_THAT(names_of(cohort.variables), ElementsAre("a", "b"));
  EXPECT_EQ(calls_of(cohort.variables[0]), "0 1 0 1");
  EXPECT_EQ(cohort.variables[0].states(), 2);
}

TEST(Prepare, AFilteredVariableCostsNoSubjects) {
  EXPECT_EQ(prepared({"0120", "01--", "1-11"}, MissingPolicy::complete, 0.3).subjects(), 4);
}

TEST(Prepare, OneLevelIsDroppedEvenIfMissingWouldBeASecond) {
  EXPECT_THAT(names_of(prepared({"1111", "11-1", "----", "0111"}, MissingPolicy::category).variables),
              ElementsAre("d"));
}

TEST(Prepare, GenoKeepsARateEqualToTheLimit) {
  EXPECT_THAT(names_of(prepared({"0120120---", "012012----"}, MissingPolicy::em, 0.3).variables),
              ElementsAre("a"));
}

TEST(Prepare, GenoDefaultsToTheMedianRatePlusATenth) {
  const Cohort cohort =
      prepared({"0120120120", "012012012-", "01201201--", "0120120---", "012012----", "----------"},
               MissingPolicy::em, std::nullopt);
  EXPECT_THAT(names_of(cohort.variables), ElementsAre("a", "b", "c", "d"));
  EXPECT_DOUBLE_EQ(cohort.geno, 0.3);
}

TEST(Prepare, RefusesToLeaveNothing) {
  EXPECT_THAT([] { prepared({"1111"}, MissingPolicy::em); }, refuses("No variant is left", "two levels"));
  EXPECT_THAT([] { prepared({"011-"}, MissingPolicy::em, 0); }, refuses("No variant is left", "`geno`"));
  EXPECT_THAT([] { prepared({"0-11", "011-"}, MissingPolicy::complete); },
              refuses("0 cases and 2 controls", "`missing`"));
}

TEST(Prepare, MindComesBeforeGenoAndMafAndCountsConstantVariants) {
  Config config;
  config.mind = 0.25;
  config.geno = 0;
  config.maf = 0.2;
  const Cohort cohort = prepared(cohort_of({"-01100", "-22221", "0-0000", "010120"}), config);
  EXPECT_THAT(steps_of(cohort.dropped_subjects), ElementsAre("with a missing rate above 0.25 (`mind`): 0"));
  EXPECT_THAT(
      steps_of(cohort.dropped_variants),
      ElementsAre("with fewer than two levels: c", "with a minor allele frequency below 0.2 (`maf`): b"));
  EXPECT_THAT(names_of(cohort.variables), ElementsAre("a", "d"));
}

TEST(Prepare, MafCountsNamedAllelesAndSparesFactors) {
  const std::vector<std::uint8_t> states = {0, 0, 0, 0, 0, 1};
  Cohort cohort = cohort_of({"012012"});
  cohort.variables.push_back({"het", {"A/A", "A/G"}, states});
  cohort.variables.push_back({"hom", {"A/A", "G/G"}, states});
  cohort.variables.push_back({"smoker", {"0", "1"}, states, Variable::Kind::factor});
  Config config;
  config.maf = 0.1;
  EXPECT_THAT(names_of(prepared(cohort, config).variables), ElementsAre("a", "hom", "smoker"));
  cohort.variables.push_back({"sex", {"f", "m"}, states});
  EXPECT_THAT([&] { prepared(cohort, config); }, refuses("'sex'", "`maf`", "`factors`"));
}

TEST(Prepare, DroppedSubjectsLeaveThePhenotypeToo) {
  Cohort cohort = cohort_of({"0-12"});
  cohort.phenotype.kind = TraitKind::survival;
  cohort.phenotype.is_case = {1, 1, 1, 0};
  cohort.phenotype.values = {5, 6, 7, 8};
  cohort.phenotype.entry = {1, 2, 3, 4};
  cohort.phenotype.covariates = {{"site", {"x", "y", "z"}, {2, 1, 0, 2}}};
  Config config;
  config.missing = MissingPolicy::complete;
  const Phenotype phenotype = prepared(cohort, config).phenotype;
  EXPECT_THAT(phenotype.values, ElementsAre(5, 7, 8));
  EXPECT_THAT(phenotype.entry, ElementsAre(1, 3, 4));
  EXPECT_THAT(phenotype.covariates[0].levels, ElementsAre("x", "z"));
  EXPECT_THAT(phenotype.covariates[0].values, ElementsAre(1, 0, 1));
}

TEST(Prepare, FindsRequiredVariablesOrSaysWhereTheyWent) {
  const auto required = [](std::vector<std::string> names) {
    Config config;
    config.require = std::move(names);
    return prepared(cohort_of({"1111", "0120", "0110", "2100"}), config).required;
  };
  EXPECT_THAT(required({"d", "b", "d"}), ElementsAre(0, 2));
  EXPECT_THAT([&] { required({"a"}); }, refuses("'a' in `require`", "fewer than two levels"));
  EXPECT_THAT([&] { required({"cc"}); }, refuses("'cc'", "nearest is 'c'"));
}

TEST(Prepare, WarnsWhereMissingnessFollowsTheClass) {
  const auto log_of = [](std::string_view start, MissingPolicy policy) {
    std::string column;
    for (int i = 0; i < 20; ++i) column.append(start).append("0112");
    const Log log;
    prepared({column}, policy);
    return log.text();
  };
  EXPECT_THAT(log_of("0-", MissingPolicy::category),
              HasSubstr("33.33% against 0.00% of all calls, and clearly at 1 of 1"));
  EXPECT_THAT(log_of("-0", MissingPolicy::mode), HasSubstr("Missingness differs between cases and controls"));
  EXPECT_THAT(log_of("--", MissingPolicy::mode), testing::Not(HasSubstr("differs")));
  EXPECT_THAT(log_of("0-", MissingPolicy::em), testing::Not(HasSubstr("differs")));
}

TEST(Prepare, WarnsWhereTheDefaultGenoKeepsPoorlyTypedVariants) {
  const Log log;
  prepared({"01201201--"}, MissingPolicy::em, std::nullopt);
  prepared({"012012----"}, MissingPolicy::em, 0.5);
  EXPECT_THAT(log.text(), testing::Not(HasSubstr("median variant")));
  prepared({"012012----"}, MissingPolicy::em, std::nullopt);
  EXPECT_THAT(log.text(), HasSubstr("median variant is missing in 40% of subjects"));
}

}  // namespace
}  // namespace episweep::test
