#include "io/read_text.hpp"
#include "io/table/packed_column.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using Cells = std::vector<std::string>;

std::string variant_table(const Cells& cells) {
  std::string text = "v\tclass\n";
  for (std::size_t row = 0; row < cells.size(); ++row)
    text += cells[row] + (row % 2 == 0 ? "\t0\n" : "\t1\n");
  return text;
}

Variable column(const Cells& cells, const Config& config = {}) {
  return read_text(variant_table(cells), config).variables.at(0);
}

Cells numbers_below(int limit) {
  Cells cells(limit);
  for (int i = 0; i < limit; ++i) cells[i] = std::to_string(i);
  return cells;
}

TEST(Genotypes, AllSpellingsOfAGenotypeAreOneLevel) {
  const Variable variable = column({"GG", "A/G", "A|G", "AG", "GA", "ag", "g|A", "G A", "aa"});
  EXPECT_THAT(variable.level_names(), ElementsAre("A/A", "A/G", "G/G"));
  EXPECT_EQ(variable.count(1), 7);
  EXPECT_EQ(calls_of(column({"1|0", "0/1", "1/1", "0/0"})), "0/1 0/1 1/1 0/0");
  EXPECT_EQ(calls_of(column({"AT/-", "-/AT", "AT/AT"})), "-/AT -/AT AT/AT");
}

TEST(Genotypes, LetterCaseCountsWhereItAloneMarksTheAllele) {
  EXPECT_EQ(calls_of(column({"AA", "aA", "Aa", "aa"})), "A/A A/a A/a a/a");
  EXPECT_EQ(calls_of(column({"AA", "aa"})), "A/A A/A");
}

TEST(Genotypes, NumbersAscendAndWordsAreSorted) {
  EXPECT_THAT(column({"10", "2.0", "-3", "2"}).level_names(), ElementsAre("-3", "2", "10"));
  EXPECT_THAT(column({"yes", "no", "Yes"}).level_names(), ElementsAre("no", "Yes"));
}

TEST(Genotypes, KnowsTheUsualMissingCalls) {
  const Cells missing = {"",   "NA", "n/a", ".", "./.", ".|.", "A/.",
                         "NN", "--", "-",   "?", "NaN", "-9",  "#N/A"};
  EXPECT_EQ(column(missing).levels(), 0);
}

TEST(Genotypes, MissingTokensMatchAnySpellingAndOnlySearchedColumns) {
  EXPECT_EQ(calls_of(column({"0", "1", "3.0", "2"}, settings(&Config::missing_genotypes, "3"))), "0 1 - 2");
  EXPECT_EQ(calls_of(column({"AA", "00", "AG"}, settings(&Config::missing_genotypes, "0"))), "A/A - A/G");
}

TEST(Genotypes, AFourthLevelIsRefusedWithTheRemedies) {
  EXPECT_THAT(reading(variant_table({"0", "1", "3", "2", "2", "1", "0"})),
              refuses("line 4, column 'v'", "'3'", "`missing_genotypes`", "`factors`", "`ignore`"));
  EXPECT_THAT(reading(variant_table(numbers_below(500))),
              refuses("column 'v'", "more than 3 levels", "`id_column`"));
}

TEST(Genotypes, OneMessageNamesEveryFaultyColumn) {
  EXPECT_THAT(reading("age,bmi,class\n31,20,0\n32,21,1\n33,22,0\n34,23,1\n"), refuses("'age'", "'bmi'"));
}

TEST(Genotypes, AStrayValueNeverBecomesAThirdLevel) {
  EXPECT_THAT(reading(variant_table({"0", "failed", "1", "0"})),
              refuses("line 3", "'failed'", "`missing_genotypes`"));
  EXPECT_THAT(reading(variant_table({"A/A", "A/G", "0/0", "A/A"})), refuses("line 4", "'0/0'"));
}

TEST(Genotypes, LevelsAreThoseOfSubjectsWithATrait) {
  EXPECT_EQ(calls_of(read_text("v,class\n0,0\nfailed,NA\n1,1\n2,1\n").variables[0]), "0 1 2");
}

TEST(Factors, HaveUpToSixteenLevelsThatAreNotGenotypes) {
  const Config config = settings(&Config::factors, "v");
  EXPECT_EQ(calls_of(column({"CA", "AC", "NA", "7"}, config)), "CA AC - 7");
  EXPECT_EQ(column(numbers_below(16), config).level_names(), numbers_below(16));
  EXPECT_THAT(reading(variant_table(numbers_below(17)), config), refuses("more than 16 levels"));
}

TEST(PackedColumn, KeepsItsRowsAsItWidens) {
  PackedColumn column;
  std::vector<std::uint8_t> expected;
  for (int values = 1; values <= 64; ++values) {
    for (int code = 0; code < values; ++code) {
      column.push_back(1000 - code);
      expected.push_back(code);
    }
    ASSERT_EQ(column.codes(), expected);
  }
  EXPECT_FALSE(column.overflowed());
  column.push_back(0);
  EXPECT_TRUE(column.overflowed());
}

TEST(Genotypes, NullIsALevelOfASearchedColumn) {
  EXPECT_EQ(calls_of(column({"null", "present", "NA"})), "null present -");
  EXPECT_EQ(calls_of(column({"null", "wt"}, settings(&Config::factors, "v"))), "null wt");
  EXPECT_THAT(reading(variant_table({"0", "1", "NULL", "0"})), refuses("'NULL'", "`missing_genotypes`"));
  EXPECT_EQ(calls_of(column({"0", "NULL"}, settings(&Config::missing_genotypes, "null"))), "0 -");
}

TEST(Genotypes, DashesAreMissingUnlessTheColumnGivesThemAMeaning) {
  EXPECT_EQ(column({"A/A", "-/-", "--", "-", "A/G"}).missing(), 3);
  EXPECT_EQ(column({"-1", "-", "1"}).missing(), 1);
  EXPECT_THAT(column({"+", "-"}).level_names(), ElementsAre("+", "-"));
  EXPECT_EQ(calls_of(column({"++", "+-", "--"})), "+/+ +/- -/-");
  EXPECT_EQ(calls_of(column({"AA", "A-", "--", "-/-"})), "A/A -/A -/- -/-");
  EXPECT_THAT(reading(variant_table({"AA", "A-", "-", "AA"})), refuses("line 4", "'-'"));
  const Config config = settings(&Config::factors, "v");
  EXPECT_THAT(column({"+", "-", "++"}, config).level_names(), ElementsAre("+", "++", "-"));
  EXPECT_THAT(column({"20-39", "-", "40-59"}, config).level_names(), ElementsAre("20-39", "40-59"));
}

TEST(Genotypes, ALoneBaseBesidePairsIsAHomozygote) {
  EXPECT_EQ(calls_of(column({"A", "AG", "g", "AA"})), "A/A A/G G/G A/A");
  EXPECT_EQ(calls_of(column({"A", "G"})), "A G");
}

TEST(Genotypes, AFourthLevelIsBlamedOnWhatIsNoAlleleCount) {
  EXPECT_THAT(reading(variant_table({"0", "3", "3", "1", "1", "0", "2"})), refuses("line 3", "with '3'"));
}

}  // namespace
}  // namespace episweep::test
