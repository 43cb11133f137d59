#include "cohort/prepare.hpp"
#include "io/read_text.hpp"

namespace episweep::test {
namespace {

Cohort read_shared(std::string_view name, Config config = {}) {
  config.table = shared_data(name);
  return read_cohort(config);
}

void expect_size(const Cohort& cohort, int subjects, std::size_t variables) {
  EXPECT_EQ(cohort.subjects(), subjects);
  EXPECT_EQ(cohort.variables.size(), variables);
}

TEST(PublicData, AnUntidyCopyOfTheMdrSampleEqualsTheTidyOne) {
  SKIP_WITHOUT_SHARED_DATA();
  const Cohort tidy = read_shared("mdr_sample.tsv", settings(&Config::fold_column, "fold"));
  const Cohort untidy = read_shared("formats/mdrdata.txt");
  expect_size(tidy, 400, 20);
  EXPECT_EQ(untidy.phenotype.is_case, tidy.phenotype.is_case);
  EXPECT_EQ(untidy.variables, tidy.variables);
}

TEST(PublicData, ReadsGzippedTables) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_size(read_shared("formats/mdr1.txt.gz"), 250, 25);
  for (const std::string name : {"2way_NA_0.1", "2way_imb_0.9", "3way_h0.2", "xor_4"}) {
    expect_size(read_shared("gametes/" + name + ".txt.gz"), 1600, 20);
  }
  EXPECT_EQ(read_shared("gametes/2way_sd_0.2.txt.gz").phenotype.kind, TraitKind::quantitative);
}

TEST(PublicData, AsthmaHasLetterGenotypes) {
  SKIP_WITHOUT_SHARED_DATA();
  Config config = settings(&Config::fold_column, "fold", &Config::trait, "casecontrol");
  config.ignore = {"country", "gender", "age", "bmi", "smoke"};
  const Cohort cohort = read_shared("asthma.tsv", config);
  expect_size(cohort, 1578, 51);
  EXPECT_EQ(cohort.cases(), 340);
  int missing = 0;
  for (const Variable& variable : cohort.variables) missing += variable.missing();
  EXPECT_EQ(missing, 1110);
}

TEST(PublicData, CompleteCasesOfTheIncompleteSample) {
  SKIP_WITHOUT_SHARED_DATA();
  const Config config = settings(&Config::fold_column, "fold", &Config::missing_genotypes, "3",
                                 &Config::missing, MissingPolicy::complete);
  Cohort cohort = read_shared("incomplete.tsv", config);
  prepare(cohort, config);
  expect_size(cohort, 141, 10);
}

TEST(PublicData, AsthmaHasAMeasurementCovariatesAndAFactor) {
  SKIP_WITHOUT_SHARED_DATA();
  Config config = settings(&Config::fold_column, "fold", &Config::trait, "bmi", &Config::factors, "country",
                           &Config::ignore, "casecontrol");
  config.covariates = {"age", "gender"};
  const Cohort cohort = read_shared("asthma.tsv", config);
  expect_size(cohort, 1566, 53);
  EXPECT_EQ(cohort.phenotype.values[0], 20.1479721069336);
  EXPECT_THAT(cohort.phenotype.covariates[1].levels, testing::ElementsAre("Females", "Males"));
  EXPECT_EQ(cohort.variables[0].levels(), 10);
  EXPECT_EQ(cohort.variables[1].name(), "smoke");
}

TEST(PublicData, ListeriaHasSurvivalTimes) {
  SKIP_WITHOUT_SHARED_DATA();
  const Cohort cohort = read_shared("listeria.tsv", settings(&Config::fold_column, "fold", &Config::time,
                                                             "time", &Config::event, "status"));
  expect_size(cohort, 116, 131);
  EXPECT_EQ(cohort.controls(), 35);
}

}  // namespace
}  // namespace episweep::test
