#include "io/read_text.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

class Plink : public testing::Test {
 protected:
  void add_fileset(const std::string& prefix) {
    directory.write(prefix + ".fam", fam);
    directory.write(prefix + ".bim", bim);
    directory.write(prefix + ".bed", bed);
    config.bfile.push_back(directory / prefix);
  }
  Cohort read() {
    add_fileset("study.v1");
    return read_cohort(config);
  }
  auto attempt() {
    return [this] { read(); };
  }

  TempDir directory;
  Config config;
  std::string fam = "f a 0 0 1 2\nf b 0 0 1 1\nf c 0 0 2 2\nf d 0 0 2 1\nf e 0 0 2 1\n";
  std::string bim = "1\trs1\t0\t100\tT\tC\n1\trs2\t0\t200\tA\tAG\n";
  // Low bits first. rs1: 00 01 10 11 10. rs2: 11 11 10 10 11.
  std::string bed = "\x6c\x1b\x01\xe4\x02\xaf\x03";
};

TEST_F(Plink, DecodesCalls) {
  const Cohort cohort = read();
  EXPECT_THAT(cohort.ids, ElementsAre("a", "b", "c", "d", "e"));
  EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(1, 0, 1, 0, 0));
  ASSERT_THAT(names_of(cohort.variables), ElementsAre("rs1", "rs2"));
  EXPECT_THAT(cohort.variables[0].level_names(), ElementsAre("T/T", "C/T", "C/C"));
  EXPECT_EQ(calls_of(cohort.variables[0]), "T/T - C/T C/C C/T");
  EXPECT_EQ(calls_of(cohort.variables[1]), "AG/AG AG/AG A/AG A/AG AG/AG");
}

TEST_F(Plink, DropsSubjectsCodedZeroOrMinusNine) {
  fam = "f a 0 0 1 0\nf b 0 0 1 1\nf c 0 0 2 -9\nf d 0 0 2 2\nf e 0 0 2 1\n";
  const Cohort cohort = read();
  EXPECT_THAT(cohort.ids, ElementsAre("b", "d", "e"));
  EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(0, 1, 0));
  EXPECT_EQ(calls_of(cohort.variables[0]), "- C/C C/T");
}

TEST_F(Plink, ZeroBesideTwoIsNoControl) {
  fam = "f a 0 0 1 0\nf b 0 0 1 2\n";
  EXPECT_THAT(attempt(), refuses("study.v1.fam", "one class only"));
}

TEST_F(Plink, FamiliesTellEqualIdsApart) {
  fam = "f 1 0 0 1 2\nf 2 0 0 1 1\ng 1 0 0 2 2\ng 2 0 0 2 1\nh 1 0 0 2 1\n";
  EXPECT_THAT(read().ids, ElementsAre("f 1", "f 2", "g 1", "g 2", "h 1"));
  fam += "g 1 0 0 2 2\n";
  config.bfile.clear();
  EXPECT_THAT(attempt(), refuses("line 6", "'g 1'", "line 3"));
}

TEST_F(Plink, VariantsGetUniqueNamesAcrossFilesets) {
  add_fileset("first");
  config.bfile[0] += ".bed";
  bim = "2 rs1 0 100 T C\n2 . 0 200 A G\n";
  add_fileset("second");
  config.bfile[1] += ".";
  bim = "2 rs2 0 250 A T\n2 rs1#2 0 300 A G\n";
  EXPECT_THAT(names_of(read().variables), ElementsAre("rs1", "rs2", "rs1#3", "2:200", "rs2#2", "rs1#2"));
}

TEST_F(Plink, FilesetsMustShareTheirSubjects) {
  add_fileset("first");
  fam[14] = 'x';
  EXPECT_THAT(attempt(), refuses("study.v1.fam, line 2", "'x'", "first.fam", "'b'"));
  fam.resize(12);
  EXPECT_THAT(attempt(), refuses("has 1 subjects", "has 5"));
}

TEST_F(Plink, RefusesABedOfTheWrongSizeOrKind) {
  bed.pop_back();
  EXPECT_THAT(attempt(), refuses("study.v1.bed has 6 bytes", "need 7", "truncated"));
  bed += "\x03\x03";
  EXPECT_THAT(attempt(), refuses("has 8 bytes"));
  bed[2] = 0;
  EXPECT_THAT(attempt(), refuses("variant-major", "--make-bed"));
}

TEST_F(Plink, RefusesRaggedAndEmptyFiles) {
  bim = "1 rs1 0 100 T\n";
  EXPECT_THAT(attempt(), refuses("study.v1.bim, line 1", "5 cells"));
  bim.clear();
  EXPECT_THAT(attempt(), refuses("study.v1.bim is empty"));
  fam += "f g 0 0\n";
  EXPECT_THAT(attempt(), refuses("study.v1.fam, line 6", "4 cells"));
}

TEST_F(Plink, ItMakesNoDifferenceWhichAlleleIsA1) {
  const Cohort cohort = read();
  config.bfile.clear();
  bim = "1 rs1 0 100 C T\n1 rs2 0 200 AG A\n";
  bed = std::string("\x6c\x1b\x01\x27\x02\xa0\x00", 7);
  EXPECT_EQ(read().variables, cohort.variables);
}

TEST_F(Plink, RowsOfOneSiteGiveOneVariableEvenAcrossFilesets) {
  bim = "1 rare 0 100 T C\n0 unplaced 0 0 A G\n";
  bed = "\x6c\x1b\x01\xfe\x03\xaf\x03";
  add_fileset("first");
  bim = "0 unplaced2 0 0 A G\n1 common 0 1e+02 G C\n";
  const Cohort cohort = read();
  EXPECT_THAT(names_of(cohort.variables), ElementsAre("unplaced", "unplaced2", "common"));
  EXPECT_THAT(steps_of(cohort.dropped_variants),
              ElementsAre("at the same site as a variant that is kept: rare"));
}

TEST_F(Plink, ANegativePositionExcludesAVariant) {
  bim = "1 rs1 0 -100 T C\n1 rs2 0 200 A AG\n";
  EXPECT_EQ(calls_of(read().variables.at(0)), "AG/AG AG/AG A/AG A/AG AG/AG");
}

TEST_F(Plink, OtherFormatsGetTheWayToReadThem) {
  directory.write("chr1.pgen", "");
  const auto opening = [](const Config& config) { return [=] { read_cohort(config); }; };
  EXPECT_THAT(opening(settings(&Config::bfile, directory / "chr1")),
              refuses("plink2 --pfile " + (directory / "chr1").string() + " --make-bed"));
  EXPECT_THAT(opening(settings(&Config::vcf, "a.bgen")),
              refuses("plink2 --bgen a.bgen ref-first --sample a.sample"));
  EXPECT_THAT(opening(settings(&Config::table, "a.vcf.gz")), refuses("Give it as `vcf`"));
  EXPECT_THAT(opening(settings(&Config::table, "a.bed")), refuses("Give it as `bfile`"));
}

}  // namespace
}  // namespace episweep::test
