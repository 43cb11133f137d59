#include "io/read_text.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

TEST(Roles, ColumnsWithARoleAreNotSearched) {
  const Cohort cohort =
      read_text("ID,age,a,site,ill,cv\n007,31,0,x,1,10\n7,32,1,y,0,9\nc,33,2,z,NA,\nd,34,2,x,0,9.0\n",
                settings(&Config::id_column, "id", &Config::ignore, "age", &Config::factors, "site",
                         &Config::fold_column, "cv"));
  EXPECT_THAT(cohort.ids, ElementsAre("007", "7", "d"));
  EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(1, 0, 0));
  EXPECT_THAT(cohort.given_folds, ElementsAre(1, 0, 0));
  EXPECT_THAT(names_of(cohort.variables), ElementsAre("a", "site"));
}

TEST(Roles, RowNumbersCountSubjectsWithoutATrait) {
  EXPECT_THAT(read_text("a,class\n0,1\n1,NA\n\n2,0\n").ids, ElementsAre("1", "3"));
}

TEST(Roles, AColumnNamedLikeATraitIsTheTraitOnlyIfTheLastCannotBe) {
  EXPECT_THAT(read_text("Status,a,b\n1,0,0\n0,1,1\n0,1,2\n").phenotype.is_case, ElementsAre(1, 0, 0));
  EXPECT_THAT(reading("Status,a,b\n1,0,0\n0,1,1\n0,1,1\n"), refuses("'Status'", "'b'", "`trait`"));
  EXPECT_THAT(reading("status,class,b\n1,0,0\n0,1,1\n0,1,2\n"), refuses("'status'", "'class'", "`trait`"));
}

TEST(Roles, AnExactNameWinsOverAnotherLetterCase) {
  const std::string text = "ill,ILL,a\n1,0,0\n0,1,1\n";
  EXPECT_THAT(read_text(text, settings(&Config::trait, "ILL")).phenotype.is_case, ElementsAre(0, 1));
  EXPECT_THAT(reading(text, settings(&Config::trait, "Ill")), refuses("'ill'", "'ILL'"));
}

TEST(Roles, RefusesSettingsThatDoNotFitTheTable) {
  const std::string text = "smoker,class\n0,1\n1,0\n";
  EXPECT_THAT(reading(text, settings(&Config::ignore, "smokes")),
              refuses("'smokes'", "`ignore`", "'smoker'"));
  EXPECT_THAT(reading(text, settings(&Config::ignore, "age")), refuses("Name one of 'smoker', 'class'"));
  EXPECT_THAT(reading(text, settings(&Config::trait, "class", &Config::ignore, "class")), refuses("both"));
  EXPECT_THAT(reading(text, settings(&Config::ignore, "smoker")), refuses("no column is left to search"));
}

TEST(Roles, IdsMustBePresentAndDistinct) {
  const Config config = settings(&Config::id_column, "id");
  EXPECT_THAT(reading("id,a,class\nx,0,1\ny,1,0\nx,1,0\n", config), refuses("line 4", "'x'", "line 2"));
  EXPECT_THAT(reading("id,a,class\nx,0,1\n,1,0\n", config), refuses("line 3", "empty"));
}

TEST(Roles, FoldsMustBePresentAndOfOneKind) {
  const Config config = settings(&Config::fold_column, "cv");
  EXPECT_THAT(read_text("cv,a,class\nq,0,1\np,1,0\n", config).given_folds, ElementsAre(1, 0));
  EXPECT_THAT(reading("cv,a,class\n1,0,1\nNA,1,0\n", config), refuses("line 3, column 'cv'", "missing"));
  EXPECT_THAT(reading("cv,a,class\n1,0,1\n#REF!,1,0\n", config), refuses("line 3", "'#REF!'"));
}

TEST(Roles, APlinkRawNeedsNoSettings) {
  const std::string text =
      "FID IID PAT MAT SEX PHENOTYPE rs1_A\nf a 0 0 1 2 0\nf b 0 0 2 0 1\nf c 0 0 2 1 NA\nf d 0 0 1 -9 2\n";
  const Cohort cohort = read_text(text);
  EXPECT_THAT(cohort.ids, ElementsAre("a", "c"));
  EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(1, 0));
  EXPECT_THAT(names_of(cohort.variables), ElementsAre("rs1"));
  EXPECT_THAT(names_of(read_text(text, settings(&Config::factors, "SEX")).variables),
              ElementsAre("SEX", "rs1"));
}

TEST(Roles, ARawNamesVariantsAndLevelsAsABedDoes) {
  const Cohort cohort = read_text(
      "FID IID PAT MAT SEX PHENOTYPE rs1_A rs2_T(/C) rs1_G 1:5:A:C_C 1:5:A:T_T ever_smoked\n"
      "f a 0 0 1 2 0 2 1 0 1 0\nf b 0 0 0 1 1 2 0 0 1 1\nf c 0 0 2 1 1 1 0 1 0 2\n",
      settings(&Config::factors, "SEX"));
  ASSERT_THAT(names_of(cohort.variables), ElementsAre("SEX", "rs1", "rs2", "1:5:A:T", "ever_smoked"));
  EXPECT_EQ(calls_of(cohort.variables[0]), "1 - 2");
  EXPECT_EQ(calls_of(cohort.variables[1]), "other/other A/other A/other");
  EXPECT_THAT(cohort.variables[2].level_names(), ElementsAre("T/T", "C/T"));
}

TEST(Roles, ALastColumnThatLooksLikeNoTraitIsNotTakenForOne) {
  EXPECT_THAT(reading("asthma,rs1,rs2\n1,0,0\n0,2,1\n"), refuses("'asthma'", "'rs2'", "`trait`"));
  EXPECT_THAT(reading("asthma,rs1,Sex\n1,0,1\n0,2,2\n"), refuses("'Sex'", "`trait`"));
  EXPECT_THAT(reading("rs1,rs2,rs3\n1,0,0\n0,2,1\n"), refuses("'rs3'", "`trait`", "`pheno`"));
  EXPECT_THAT(reading("APOE,SNP_7\n1,0\n0,1\n"), refuses("'SNP_7'", "`trait`"));
  EXPECT_THAT(reading("1:500,2:700\n1,0\n0,1\n"), refuses("'2:700'", "`trait`"));
  EXPECT_EQ(read_text("APOE,rs1,rs2,T2D\n2,0,0,0\n0,2,1,1\n").phenotype.name, "T2D");
  EXPECT_EQ(read_text("V1,V2,V3\n1,0,0\n0,2,1\n").phenotype.name, "V3");
}

TEST(Roles, ARawMayLackOrRepeatVariantIds) {
  const std::string text =
      "FID IID PAT MAT SEX PHENOTYPE ._A ._A rs1_C rs1_C\nf a 0 0 1 2 0 1 0 0\nf b 0 0 1 1 1 0 0 1\n";
  EXPECT_THAT(names_of(read_text(text).variables), ElementsAre(".", ".#2", "rs1"));
  EXPECT_THAT(reading(text, settings(&Config::ignore, "rs1_C")), refuses("columns 9 and 10"));
}

}  // namespace
}  // namespace episweep::test
