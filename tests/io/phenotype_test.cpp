#include "cohort/log.hpp"
#include "io/read_text.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Cells = std::vector<std::string>;

// Columns v, t and x: a variant, the row number and the cells.
std::string table_of(const Cells& cells, const std::string& name = "x") {
  std::string text = "v;t;" + name + '\n';
  for (int row = 0; const std::string& cell : cells) text += "0;" + std::to_string(++row) + ';' + cell + '\n';
  return text;
}

Phenotype trait(const Cells& cells, std::optional<Method> method = {}) {
  return read_text(table_of(cells), settings(&Config::ignore, "t", &Config::method, method)).phenotype;
}

Phenotype with_event(const Cells& cells, const std::string& name = "x", const std::string& label = "") {
  return read_text(table_of(cells, name),
                   settings(&Config::time, "t", &Config::event, name, &Config::case_label, label))
      .phenotype;
}

Covariate covariate(const Cells& cells) {
  return read_text(table_of(cells), settings(&Config::time, "t", &Config::covariates, "x"))
      .phenotype.covariates.at(0);
}

TEST(Kind, FollowsTheMethod) {
  EXPECT_THAT(trait({"0", "1", "5"}, Method::qmdr).values, ElementsAre(0, 1, 5));
  EXPECT_THAT(trait({"0", "1"}, Method::qmdr).is_case, testing::IsEmpty());
  EXPECT_THAT([] { trait({"0.5", "1", "2", "3"}, Method::mdr); }, refuses("more than two values", "qmdr"));
  EXPECT_EQ(trait({"0", "1"}, Method::gmdr).kind, TraitKind::two_class);
  EXPECT_EQ(trait({"0", "1", "2", "3"}, Method::gmdr).kind, TraitKind::quantitative);
}

TEST(Kind, IsQuantitativeByItselfOnlyIfThatIsClear) {
  EXPECT_THAT(trait({"0,5", "1", "-2,25", "1e3"}).values, ElementsAre(0.5, 1, -2.25, 1000));
  EXPECT_EQ(trait({"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}).kind, TraitKind::quantitative);
  EXPECT_THAT([] { trait({"0", "1", "9", "99"}); }, refuses("column 'x'", "`method`"));
}

TEST(Measurement, MinusNineIsMissingAndZeroIsNotAndTheLogSaysSo) {
  const Log log;
  EXPECT_THAT(trait({"-9", "0", "1.5", "-9.0", "2", "NA", "3"}).values, ElementsAre(0, 1.5, 2, 3));
  EXPECT_THAT(log.text(),
              testing::AllOf(HasSubstr("-9 for missing in 2 rows"), HasSubstr("1 zeros are measurements")));
  EXPECT_THAT([] { trait({"-9", "-8", "1"}, Method::qmdr); }, refuses("line 2", "`missing_values`"));
}

TEST(Measurement, RefusesWordsUnclearCommasAndAConstant) {
  EXPECT_THAT([] { trait({"1.5", "2", "<0.1", "3"}); },
              refuses("line 4, column 'x'", "'<0.1' is not a number"));
  EXPECT_THAT([] { trait({"980", "1,250"}, Method::qmdr); },
              refuses("line 3", "'1,250'", "'980'", "thousands"));
  EXPECT_THAT([] { trait({"1.250", "980,5"}, Method::qmdr); }, refuses("'980,5'", "'1.250'"));
  EXPECT_THAT(trait({"980", "1,250", "2,5"}, Method::qmdr).values, ElementsAre(980, 1.25, 2.5));
  EXPECT_THAT([] { trait({"3", "3.0"}, Method::qmdr); }, refuses("column 'x'", "nothing to compare"));
}

TEST(Measurement, RefusesPointsThatMayMarkThousands) {
  EXPECT_THAT([] { trait({"980", "1.250", "12.000"}, Method::qmdr); }, refuses("line 3", "'1.250'", "'980'"));
  EXPECT_THAT(trait({"980", "1.250", "0.125"}, Method::qmdr).values, ElementsAre(980, 1.25, 0.125));
  EXPECT_THAT(trait({"980", "1.250", "1200"}, Method::qmdr).values, ElementsAre(980, 1.25, 1200));
  EXPECT_THAT(trait({"2", "1.125"}, Method::qmdr).values, ElementsAre(2, 1.125));
}

TEST(Survival, KnowsTheUsualEventCodings) {
  for (const Cells& cells : std::vector<Cells>{{"1", "0", "NA", "1"},

                                               {"TRUE", "FALSE", "NA", "true"},
                                               {"Dead", "alive", "?", "dead"},
                                               {"event", "censored", "-9", "event"},
                                               {"yes", "no", ".", "yes"}}) {
    const Phenotype phenotype = with_event(cells);
    EXPECT_EQ(phenotype.kind, TraitKind::survival);
    EXPECT_THAT(phenotype.is_case, ElementsAre(1, 0, 1)) << cells.front();
    EXPECT_THAT(phenotype.values, ElementsAre(1, 2, 4));
  }
}

TEST(Survival, NeedsNoCensoring) {
  const Log log;
  EXPECT_THAT(with_event({"1", "1"}).is_case, ElementsAre(1, 1));
  EXPECT_THAT(with_event({"TRUE", "TRUE"}).is_case, ElementsAre(1, 1));
  const Config config = settings(&Config::time, "t");
  EXPECT_THAT(read_text(table_of({"0", "1"}), config).phenotype.is_case, ElementsAre(1, 1));
  EXPECT_THAT(log.text(), testing::ContainsRegex("warning.*nobody is censored"));
  for (const char* name : {"Status", "OS_STATUS", "vital_status", "pfs.event", "is_dead"})
    EXPECT_THAT(reading(table_of({"0", "1"}, name), config), refuses(name, "`event`", "`ignore`"));
}

TEST(Survival, AsksAboutAnUnclearEvent) {
  EXPECT_THAT([] { with_event({"0", "0"}); }, refuses("column 'x'", "no events"));
  EXPECT_THAT([] { with_event({"NA", "NA"}); }, refuses("column 'x'", "every value is missing"));
  EXPECT_THAT([] { with_event({"0", "1", "2", "0", "1"}); }, refuses("line 4, column 'x'", "'2'", "Write 1"));
  EXPECT_THAT([] { with_event({"A", "D"}); }, refuses("'A', 'D'", "`case`"));
  EXPECT_THAT([] { with_event({"0", "1"}, "censored"); }, refuses("column 'censored'", "`case`"));
  EXPECT_THAT(with_event({"0", "1"}, "censored", "0").is_case, ElementsAre(1, 0));
  EXPECT_THAT(with_event({"event", "censored"}, "censoring").is_case, ElementsAre(1, 0));
}

TEST(Survival, ChecksTheTimes) {
  EXPECT_THAT(reading(table_of({"0", "-1"}), settings(&Config::time, "x", &Config::ignore, "t")),
              refuses("study.txt, line 3, column 'x'", "negative"));
  const Config config = settings(&Config::time, "t", &Config::entry, "x");
  EXPECT_THAT(read_text(table_of({"0", "NA", "2,5"}), config).phenotype.entry, ElementsAre(0, 2.5));
  EXPECT_THAT(reading(table_of({"0", "2"}), config),
              refuses("line 3, column 'x'", "not before the exit at 2"));
}

TEST(Covariates, AreNumbersOrSortedCategories) {
  EXPECT_THAT(covariate({"31,5", "NA", "0", "-9"}).values, ElementsAre(31.5, 0));
  const Covariate site = covariate({"York", "Bath", "", "york", "3"});
  EXPECT_THAT(site.levels, ElementsAre("3", "Bath", "York"));
  EXPECT_THAT(site.values, ElementsAre(2, 1, 2, 0));
}

TEST(Covariates, NeverTurnNumbersIntoHundredsOfCategories) {
  EXPECT_THAT([] { covariate({"31", "unknown", "45"}); }, refuses("line 3, column 'x'", "'unknown'"));
  EXPECT_THAT([] { covariate({"0.5", "(0.1)", "(0.2)"}); }, refuses("line 3", "'(0.1)'"));
  Cells weights(20);
  for (int i = 0; i < 20; ++i) weights[i] = std::to_string(i) + " kg";
  EXPECT_THAT([&] { covariate(weights); }, refuses("'0 kg' is not a number"));
  EXPECT_THAT(covariate({"60+", "20-39", "40-59"}).values, ElementsAre(2, 0, 1));
  Cells names(1001);
  for (int i = 0; i < 1001; ++i) names[i] = 's' + std::to_string(i);
  EXPECT_THAT([&] { covariate(names); }, refuses("more than 1000", "'s0'"));
}

}  // namespace
}  // namespace episweep::test
