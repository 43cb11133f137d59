#include "io/study.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Joining : public Study {
 protected:
  Joining() {
    config.table = directory.write("study.raw",
                                   "FID IID PAT MAT SEX PHENOTYPE rs1_A rs2_C\n"
                                   "f 07 0 0 1 1 0 0\nf 7 0 0 2 1 1 0\ng c 0 0 2 2 0 0\ng d 0 0 1 2 2 1\n");
  }
  void pheno(std::string_view text) { config.pheno = directory.write("study.pheno", text); }
  void covar(std::string_view text) { config.covar = directory.write("study.covar", text); }
};

TEST_F(Joining, GoesByIdInEveryLayout) {
  for (const std::string_view text :
       {"FID IID ill\ng c 1\nx y 2\nf 7 2\nf 07 1\n", "#FID\tIID\till\nf\t7\t1\ng\tc\t0\nf\t07\t0\n",
        "IID,ill\nc,no\n7,yes\n07,no\n", "ill;#IID\n1;c\n2;7\n1;07\n", "g c 1\nf 7 2\nf 07 1\n",
        "c 1\n7 2\n07 1\n", "FID IID ill\n0 c 1\n0 7 2\n0 07 1\n", "ill\n\"c\" 1\n\"7\" 2\n\"07\" 1\n",
        "IID age status\nc 31 1\n7 32 2\n07 33 1\n"}) {
    SCOPED_TRACE(text);
    pheno(text);
    const Cohort cohort = read();
    EXPECT_THAT(cohort.ids, ElementsAre("07", "7", "c"));
    EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(0, 1, 0));
    EXPECT_THAT(steps_of(cohort.dropped_subjects), ElementsAre("without a row in study.pheno: d"));
  }
}

TEST_F(Joining, TakesEachRoleFromEitherFile) {
  pheno("sample days diet\nd 4 x\nc 3 y\n7 2 x\n07 1 y\n");
  covar("FID IID died age cv sex\ng d 1 40 1 m\nf 07 0 10 2 m\ng c 1 NA 1 f\nf 7 1 20 1 f\n");
  config.id_column = "sample";
  config.time = "days";
  config.event = "died";
  config.fold_column = "cv";
  config.factors = {"diet"};
  const Cohort cohort = read();
  EXPECT_THAT(steps_of(cohort.dropped_subjects),
              ElementsAre("without a value in column 'age' of study.covar: c"));
  EXPECT_THAT(cohort.phenotype.values, ElementsAre(1, 2, 4));
  EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(0, 1, 1));
  EXPECT_THAT(cohort.given_folds, ElementsAre(1, 0, 0));
  ASSERT_EQ(cohort.phenotype.covariates.size(), 2);
  EXPECT_THAT(cohort.phenotype.covariates[0].values, ElementsAre(10, 20, 40));
  EXPECT_THAT(cohort.phenotype.covariates[1].levels, ElementsAre("f", "m"));
  ASSERT_THAT(names_of(cohort.variables), ElementsAre("rs1", "rs2", "diet"));
  EXPECT_EQ(calls_of(cohort.variables[2]), "y x x");
}

TEST_F(Joining, ZeroBesideOneAndTwoNeedsCaseOrMethod) {
  pheno("IID ill\n07 0\n7 1\nc -9\nd 2\n");
  EXPECT_THAT(attempt(), refuses("'ill'", "qmdr", "`case`"));
  config.case_label = "2";
  EXPECT_THAT(read().ids, ElementsAre("7", "d"));
  config.case_label.clear();
  config.method = Method::qmdr;
  EXPECT_THAT(read().phenotype.values, ElementsAre(0, 1, 2));
}

TEST_F(Joining, ASubsetDoesNotChangeWhatACodeMeans) {
  pheno("IID days died\n07 1 1\n7 2 1\nuntyped 3 2\n");
  config.time = "days";
  config.event = "died";
  config.case_label = "2";
  EXPECT_THAT(attempt(), refuses("column 'died'", "2 subjects with 0 events"));
}

TEST_F(Joining, RefusesWhatCouldBeMisread) {
  pheno("IID ill\n7 1\nc 2\n7 2\n");
  EXPECT_THAT(attempt(), refuses("study.pheno, line 4", "'7'", "line 2"));
  pheno("IID ill\ns1 1\ns2 2\n");
  EXPECT_THAT(attempt(), refuses("none of the subjects", "'s1', 's2'", "'f 07', 'f 7'"));
  pheno("\"\",name,ill\n7,c,1\n8,d,2\n");
  EXPECT_THAT(attempt(), refuses("study.pheno, line 1", "`id_column`"));
  pheno("IID bmi ldl\n7 21 3\nc 22 4\n");
  EXPECT_THAT(attempt(), refuses("'bmi'", "'ldl'", "`trait`"));
  config.trait = "hdl";
  EXPECT_THAT(attempt(), refuses("no column 'hdl'", "nearest is 'ldl'"));
  config.trait = "ldl";
  config.table = directory.write("plain.txt", "a b\n0 1\n1 2\n");
  EXPECT_THAT(attempt(), refuses("plain.txt, line 1", "row order"));
}

TEST_F(Joining, FamiliesTellEqualIdsApart) {
  config.table = directory.write("study.txt", "FID IID a\nf 1 0\ng 1 1\n");
  pheno("FID IID ill\ng 1 1\nf 1 2\n");
  EXPECT_THAT(read().phenotype.is_case, ElementsAre(1, 0));
  pheno("IID ill\n1 1\n2 2\n");
  EXPECT_THAT(attempt(), refuses("study.txt, line 3", "study.pheno has no FID"));
}

TEST_F(Joining, KeepAndRemoveTakeAnyListOfIds) {
  config.remove = directory.write("remove.txt", "7\n");
  for (const std::string_view text :
       {"7\n07\nc\nc\nz\n", "f 7\nf 07\ng c\n", "#FID\tIID\nf\t7\nf\t07\ng\tc\n", "IID,note\n7,x\n07,\nc,y\n",
        "f 7 0 0 2 1\nf 07 0 0 1 1\ng c 0 0 2 2\n"}) {
    config.keep = directory.write("keep.txt", text);
    EXPECT_THAT(steps_of(read().dropped_subjects),
                ElementsAre("not listed in `keep`: d", "listed in `remove`: 7"))
        << text;
  }
  config.keep = directory.write("keep.txt", "7\ng c\n");
  EXPECT_THAT(attempt(), refuses("keep.txt, line 2", "2 cells"));
  config.keep = directory.write("keep.txt", "x\n");
  EXPECT_THAT(attempt(), refuses("keep.txt has none of the subjects"));
}

TEST_F(Joining, AnEmptyRemoveFileRemovesNobody) {
  config.remove = directory.write("remove.txt", "");
  EXPECT_EQ(read().subjects(), 4);
}

TEST_F(Joining, APhenoWithoutATraitDoesNotMakeAVariantTheTrait) {
  config.table = directory.write("study.tsv", "IID rs1 rs2\na 0 0\nb 1 1\nc 2 0\n");
  pheno("IID SEX\na 1\nb 2\nc 1\n");
  EXPECT_THAT(attempt(), refuses("study.pheno has no column that could be the trait", "`trait`"));
}

TEST_F(Joining, OnlyACsvSeparatesVariantsByCommas) {
  config.exclude = directory.write("hits.CSV", "\"SNP\",\"P\"\r\n\"rs1\",0.01\r\n");
  EXPECT_THAT(names_of(read().variables), ElementsAre("rs2"));
  config.exclude = directory.write("hits.txt", "rs1;rs7\n");
  EXPECT_THAT(attempt(), refuses("hits.txt", "'rs1;rs7'", "`exclude`"));
}

TEST_F(Joining, ExtractAndExcludeSpareFactors) {
  config.extract = directory.write("extract.txt", "rs1 rs2\nrs9\n");
  config.exclude = directory.write("exclude.txt", "rs1\n");
  config.factors = {"SEX"};
  EXPECT_THAT(names_of(read().variables), ElementsAre("SEX", "rs2"));
  EXPECT_THAT(log.text(), HasSubstr("match no variant: 'rs9'"));
  config.extract = directory.write("extract.txt", "rs9\n");
  EXPECT_THAT(attempt(), refuses("No variant is left", "`extract`"));
}

TEST_F(Joining, RowNumbersAreNeverMatchedWithIds) {
  config.table = directory.write("study.csv", ",a,ill\n1,0,0\n3,1,1\n");
  EXPECT_THAT(read().ids, ElementsAre("1", "3"));
  pheno("IID,y\n3,0\n1,1\n");
  EXPECT_THAT(attempt(), refuses("study.csv, line 1", "row number"));
}

TEST_F(Joining, SamplesNamedByPlinkGetTheirOwnIdsBack) {
  config.table = directory.write("study.txt", "IID a\nf_x 0\nf_z 0\ng_y 1\n");
  pheno("g y 1\nf x 2\n");
  EXPECT_THAT(read().ids, ElementsAre("x", "y"));
}

TEST_F(Joining, ListsWarnOfIdsThatMatchNobody) {
  config.remove = directory.write("remove.txt", "f 7\n0 c\nf 7\ng e\n");
  EXPECT_THAT(read().ids, ElementsAre("07", "d"));
  EXPECT_THAT(log.text(), testing::AllOf(HasSubstr("1 of the 3 IDs"), HasSubstr("the first is on line 4")));
  config.remove = directory.write("remove.txt", "g e\n");
  EXPECT_THAT(attempt(), refuses("remove.txt has none of the subjects", "`remove`"));
  config.keep = directory.write("keep.txt", "\n");
  EXPECT_THAT(attempt(), refuses("keep.txt is empty"));
}

TEST_F(Joining, SexIsNeverTheDefaultTrait) {
  pheno("#IID SEX\n07 1\nc 2\n");
  EXPECT_EQ(read().phenotype.name, "PHENOTYPE");
  pheno("#IID PAT MAT SEX asthma\n07 0 0 1 2\nc 0 0 2 1\n");
  EXPECT_THAT(read().phenotype.is_case, ElementsAre(1, 0));
}

TEST_F(Joining, NamesMaySpellGenotypes) {
  config.id_column = "ID";
  config.trait = "AD";
  for (const std::string_view text : {"ID,AD\n7,0\nc,1\n", "ID,TC,TG,AD\n7,,,0\nc,1,2,1\n",
                                      "ID,LDL (mg/dL),HDL (mg/dL),AD\n7,1,2,0\nc,1,2,1\n"}) {
    pheno(text);
    EXPECT_THAT(read().phenotype.is_case, ElementsAre(0, 1)) << text;
  }
}

TEST_F(Joining, MostValuesMayBeBlank) {
  for (const std::string_view text :
       {"IID,ill\n7,0\nc,1\nd,\n07,\nz,\n", "IID\till\n7\t0\nc\t1\nd\t\n07\t\nz\t\n"}) {
    pheno(text);
    EXPECT_THAT(read().ids, ElementsAre("7", "c")) << text;
  }
}

TEST_F(Joining, AFileOfWordsOrBlanksNeedsAHeader) {
  for (const std::string_view text : {"g c control\ng d case\n", "x\tx\t\nc\tc\t1\nd\td\t2\n"}) {
    pheno(text);
    EXPECT_THAT(attempt(), refuses("study.pheno, line 1", "no header")) << text;
  }
}

}  // namespace
}  // namespace episweep::test
