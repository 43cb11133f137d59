#include <format>

#include "io/study.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Misread : public Study {
 protected:
  // A row per value, with the ID s1, s2 and so on, a genotype, and the value in column `name`.
  void write_column(const std::string& name, const std::vector<std::string>& values) {
    std::string text = "IID,rs1,class," + name + "\n";
    for (std::size_t i = 0; i < values.size(); ++i)
      text += std::format("s{},{},{},{}\n", i + 1, i % 3, i % 2, values[i]);
    config.table = directory.write("study.csv", text);
  }

  std::vector<double> read_covariate(const std::vector<std::string>& values) {
    write_column("dose", values);
    config.covariates = {"dose"};
    return read().phenotype.covariates.at(0).values;
  }

  void write_tped(const std::vector<std::string>& chromosomes, const std::string& sexes = "1212") {
    std::string tped;
    std::string tfam;
    for (const std::string& chromosome : chromosomes)
      tped += std::format("{0} on{0} 0 5 A A A G G G A A\n", chromosome);
    for (int i = 0; i < 4; ++i) tfam += std::format("f{0} s{0} 0 0 {1} {2}\n", i, sexes[i], 1 + i / 2);
    config.table = directory.write("study.tped", tped);
    directory.write("study.tfam", tfam);
  }

  void write_vcf(const std::string& record) {
    config.vcf = {
        directory.write("study.vcf",
                        "##fileformat=VCFv4.2\n##FORMAT=<ID=GQ,Number=1,Type=Integer,Description=\"\">\n"
                        "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\ta\tb\tc\n" +
                            record)};
    config.pheno = directory.write("pheno.txt", "IID status\na 0\nb 1\nc 1\n");
  }
};

TEST_F(Misread, NegativeCodesOutsideTheRangeAreMissing) {
  for (const char* code : {"-9", "-99", "-999", "-9999", "-999.9", "-888"}) {
    EXPECT_THAT(read_covariate({"30", "41", code, "52"}), ElementsAre(30, 41, 52)) << code;
    EXPECT_THAT(read_covariate({"-1.5", "0.5", code, "2"}), ElementsAre(-1.5, 0.5, 2)) << code;
  }
  EXPECT_THAT(read_covariate({"-2000", "-999", "500"}), ElementsAre(-2000, -999, 500));
  EXPECT_THAT(read_covariate({"30", "99", "80"}), ElementsAre(30, 99, 80));
}

TEST_F(Misread, AmbiguousCodesNeedMissingValues) {
  for (const std::string code : {"999", "-1"}) {
    const std::vector<std::string> values = {"30", "41", code, "52", "63", "74"};
    config.missing_values = {};
    EXPECT_THAT([&] { read_covariate(values); }, refuses("line 4", "'dose'", code, "`missing_values`"));
    config.missing_values = {code};
    EXPECT_THAT(read_covariate(values), ElementsAre(30, 41, 52, 63, 74));
    config.missing_values = {"NA"};
    EXPECT_EQ(read_covariate(values).at(2), std::stod(code));
  }
}

TEST_F(Misread, MinusNineInsideTheRangeIsMissingOnlyForAStoredJob) {
  const std::vector<std::string> values = {"-12", "-9", "-3", "4"};
  EXPECT_THAT([&] { read_covariate(values); }, refuses("-9 could be"));
  config.defaults_version = 1;
  EXPECT_THAT(read_covariate(values), ElementsAre(-12, -3, 4));
}

TEST_F(Misread, NumberedCentresAreCategories) {
  for (const std::string name :
       {"centre", "Site_ID", "genotyping_batch", "ward", "parasite", "days_in_hospital"}) {
    write_column(name, {"10", "2", "7", "2"});
    config.covariates = {name};
    config.categorical_covariates = {"ward"};
    if (name != "ward") config.categorical_covariates.clear();
    const Covariate covariate = read().phenotype.covariates.at(0);
    if (name == "parasite" || name == "days_in_hospital") {
      EXPECT_THAT(covariate.levels, ElementsAre());
    } else {
      EXPECT_THAT(covariate.levels, ElementsAre("2", "7", "10")) << name;
      EXPECT_THAT(covariate.values, ElementsAre(2, 0, 1, 0)) << name;
    }
  }
}

TEST_F(Misread, CompetingEventsAreCensored) {
  config.table = directory.write("study.txt", "rs1 days cause\n0 5 0\n1 6 1\n2 7 2\n");
  config.time = "days";
  config.event = "cause";
  EXPECT_THAT(attempt(), refuses("'cause'", "`case`"));
  config.case_label = "1";
  EXPECT_THAT(read().phenotype.is_case, ElementsAre(0, 1, 0));
  directory.write("study.txt", "rs1 days cause\n0 5 0\n1 6 1\n2 7 9\n");
  EXPECT_THAT(attempt(), refuses("'9'", "`missing_values`"));
}

TEST_F(Misread, TimeWithoutEventIsRefusedBesideAnIndicator) {
  write_tped({"1"});
  config.pheno = directory.write("pheno.txt", "IID days relapse\ns0 5 0\ns1 6 1\ns2 7 1\ns3 8 0\n");
  config.time = "days";
  EXPECT_THAT(attempt(), refuses("'relapse'", "`event`"));
  config.ignore = {"relapse"};
  EXPECT_EQ(read().cases(), 4);
}

TEST_F(Misread, ASecondPhenotypeIsNotSearched) {
  EXPECT_THAT(reading("rs1 rs2 diabetes class\n0 1 0 0\n1 2 1 1\n2 0 1 1\n"),
              refuses("'diabetes'", "`ignore`"));
  EXPECT_EQ(read_text("rs1 rs2 APOE class\n0 1 0 0\n1 2 1 1\n2 0 2 1\n").variables.size(), 3);
}

TEST_F(Misread, NoCallCodesOfInbredLinesAreMissing) {
  for (const char* text : {"rs1 class\nA 0\nG 1\nN 1\n", "rs1 class\n0 0\n2 1\n-1 1\n"}) {
    const Variable variant = read_text(text).variables.at(0);
    EXPECT_EQ(variant.levels(), 2) << text;
    EXPECT_EQ(variant.missing(), 1) << text;
  }
  EXPECT_EQ(read_text("rs1 class\nH 0\nN 1\nL 1\n").variables.at(0).levels(), 3);
  EXPECT_EQ(read_text("rs1 class\n0 0\n1 1\n-1 1\n").variables.at(0).levels(), 3);
  EXPECT_THAT(reading("rs1 class\n0 0\n2 1\n9 1\n"), refuses("line 4", "'9'", "`missing_genotypes`"));
}

TEST_F(Misread, NoBreakSpacesArePadding) {
  const Cohort cohort = read_text("rs1,class\nA/A,0\nA/G\u00A0,1\n\u202FA/G,1\nA/G\xA0,0\n");
  EXPECT_THAT(cohort.variables.at(0).level_names(), ElementsAre("A/A", "A/G"));
}

TEST_F(Misread, ATruncatedLastCellIsRefused) {
  std::string text = "rs1 value\n";
  for (int i = 0; i < 30; ++i) text += std::format("{} {}.25\n", i % 3, 10 + i);
  EXPECT_THAT(reading(text + "1 4"), refuses("line 32", "truncated"));
  EXPECT_EQ(read_text(text + "1 47.25").subjects(), 31);
  EXPECT_EQ(read_text(text + "1 4\n").subjects(), 31);
}

TEST_F(Misread, ShortLastCellIsReadWithVersion1Defaults) {
  std::string text = "rs1 value\n";
  for (int i = 0; i < 30; ++i) text += std::format("{} {}.25\n", i % 3, 10 + i);
  config.table = directory.write("study.txt", text + "1 4");
  config.defaults_version = 1;
  EXPECT_EQ(read().subjects(), 31);
}

TEST_F(Misread, HeadingThatRecursAsValueAndSubjectZeroAreKept) {
  config.table = directory.write("study.csv", "Patient ID,rs1\n0,0\n1,1\n2,2\n3,1\n");
  config.pheno = directory.write("first.csv", "Patient ID,case\n0,case\n1,control\n2,case\n3,control\n");
  config.trait = "case";
  config.id_column = "Patient ID";
  EXPECT_EQ(read().subjects(), 4);
  config.pheno = directory.write("second.csv", "Patient ID,case,arm\n0,0,B\n1,1,C\n2,0,B\n3,1,C\n");
  EXPECT_EQ(read().subjects(), 4);
}

TEST_F(Misread, NearlyMatchingIdsAreJoinedOrRefused) {
  config.table = directory.write("study.txt", "FID IID rs1\nf 0999 0\nf 1000 1\ng 1001 2\n");
  config.pheno = directory.write("pheno.txt", "IID status\n999 0\n1000 1\n1001 0\n");
  EXPECT_THAT(attempt(), refuses("line 2", "'0999'", "leading zeros"));
  directory.write("pheno.txt", "FID IID status\n0999 0999 0\n0 1000 1\ng 1001 0\n");
  EXPECT_EQ(read().subjects(), 3);
  directory.write("pheno.txt", "FID IID status\nh 0999 0\nf 1000 1\ng 1001 0\n");
  EXPECT_THAT(attempt(), refuses("line 2", "FID is 'h'"));
}

TEST_F(Misread, SexChromosomesNeedSexOrOneSex) {
  for (const char* chromosome : {"X", "chrY", "23"}) {
    write_tped({"1", chromosome});
    EXPECT_THAT(attempt(), refuses("X or Y", "Add SEX to `covariates`")) << chromosome;
  }
  write_tped({"1", "X"}, "2222");
  EXPECT_EQ(read().variables.size(), 2);
  write_tped({"1", "X"});
  config.covariates = {"SEX"};
  EXPECT_EQ(read().variables.size(), 2);
}

TEST_F(Misread, ChromosomeNumbersFollowTheSpecies) {
  write_tped({"23", "38", "X"});
  config.chr = {"23"};
  ASSERT_EQ(read().variables.size(), 1);
  EXPECT_EQ(read().variables.at(0).name(), "on23");
  write_tped({"23", "27"});
  config.chr = {};
  config.chr_set = 26;
  EXPECT_THAT(attempt(), refuses("'on27'"));
  EXPECT_THAT(reading("rs1 class\n0 0\n1 1\n", settings(&Config::chr, "1")), refuses("`chr`", "`extract`"));
}

TEST_F(Misread, VcfReferenceCallsWithoutReadsAreMissing) {
  for (const char* calls : {"GT:DP\t0/0:0\t0/0:10\t0/1:7", "GT:AD\t0/0:0,0\t0/0:10,0\t0/1:0,7"}) {
    write_vcf(std::format("1\t5\trs1\tA\tG\t.\t.\t.\t{}\n", calls));
    EXPECT_EQ(read().variables.at(0).missing(), 1) << calls;
  }
  write_vcf("1\t5\trs1\tA\tG\t.\t.\t.\tGT:DP:DS\t0/0:0:0.01\t0/0:10:0\t0/1:7:1\n");
  EXPECT_EQ(read().variables.at(0).missing(), 0);
}

TEST_F(Misread, VcfPositionsAreWholeNumbersAndUnusedFieldsAreText) {
  write_vcf("1\t1e+05\t.\tA\tG\t.\t.\t.\tGT:GQ:DS\t0/0:1.5:NA\t0/0:high:0\t0/1:7:1\n");
  EXPECT_EQ(read().variables.at(0).name(), "1:100000");
  write_vcf("1\t1.5\t.\tA\tG\t.\t.\t.\tGT\t0/0\t0/0\t0/1\n");
  EXPECT_THAT(attempt(), refuses("line 4", "'1.5' is not a position"));
}

TEST_F(Misread, TruncatedAndPolyploidVcfCallsAreRefused) {
  write_vcf("1\t5\t.\tA\tG\t.\t.\t.\tGT\t0/0\t0/1\t0");
  EXPECT_THAT(attempt(), refuses("line 4", "truncated"));
  write_vcf("1\t5\t.\tA\tG\t.\t.\t.\tGT\t0/0/0/0\t0/0/1/1\t0/1/1/1\n");
  EXPECT_THAT(attempt(), refuses("line 4", "polyploid"));
}

TEST_F(Misread, TheLogNamesNoSubject) {
  write_tped({"1"});
  config.remove = directory.write("withdrawn.txt", "s0\nstranger\n");
  EXPECT_EQ(read().subjects(), 3);
  EXPECT_THAT(log.text(), AllOf(HasSubstr("on line 2"), Not(HasSubstr("stranger")), Not(HasSubstr(": s0"))));
}

}  // namespace
}  // namespace episweep::test
