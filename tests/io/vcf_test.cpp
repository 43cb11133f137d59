#include <htslib/vcf.h>

#include <algorithm>

#include "io/study.hpp"
#include "io/variants/chromosomes.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

class Vcf : public Study {
 protected:
  Vcf() { config.pheno = directory.write("study.pheno", "IID ill\nd 2\nc 1\nb 2\na 1\n"); }

  // Spaces stand for tabs.
  std::filesystem::path write(std::string_view name, const std::string& records) {
    std::string body = "#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT " + samples + '\n' + records;
    std::ranges::replace(body, ' ', '\t');
    return directory.write(name, "##fileformat=VCFv4.3\n" + declarations + body);
  }
  Cohort read_records(const std::string& records) {
    config.vcf = {write("study.vcf", records)};
    return read();
  }
  std::string calls(const std::string& alt, const std::string& format_and_calls) {
    return calls_of(read_records("1 10 rs1 A " + alt + " . . . " + format_and_calls + '\n').variables.at(0));
  }

  std::string samples = "a b c d";
  std::string declarations;
};

void convert(const std::filesystem::path& from, const std::filesystem::path& to, const char* mode) {
  htsFile* const in = hts_open(from.c_str(), "r");
  htsFile* const out = hts_open(to.c_str(), mode);
  bcf_hdr_t* const header = bcf_hdr_read(in);
  bcf1_t* const record = bcf_init();
  EXPECT_EQ(bcf_hdr_write(out, header), 0);
  while (bcf_read(in, header, record) == 0) EXPECT_EQ(bcf_write(out, header, record), 0);
  bcf_destroy(record);
  bcf_hdr_destroy(header);
  hts_close(in);
  hts_close(out);
}

TEST_F(Vcf, DecodesPhasedHaploidAndHalfMissingCalls) {
  EXPECT_EQ(calls("G", "GT 0/0 1|0 0|1 1/1"), "A/A A/G A/G G/G");
  EXPECT_EQ(calls("G", "GT 0 1 0/1 ."), "A/A G/G A/G -");
  EXPECT_EQ(calls("G", "GT 0 1 1 ."), "A/A G/G G/G -");
  EXPECT_EQ(calls("G", "GT:DP ./1:3 0/.:4 ./. 0/1"), "- - - A/G");
  EXPECT_EQ(calls(".", "GT 0/0 0/0 ./. 0/0"), "A/A A/A - A/A");
}

TEST_F(Vcf, PolyploidCallsAndUnlistedAllelesAreMissingWithAWarning) {
  EXPECT_EQ(calls("G", "GT 0/0 0/2 0/0/1 1"), "A/A - - G/G");
  EXPECT_THAT(log.text(), testing::ContainsRegex("2 calls for missing.*study.vcf, line 3, sample 2"));
}

TEST_F(Vcf, UsesDosagesOnlyWithoutGenotypes) {
  EXPECT_EQ(calls("G", "DS 0.1 0.9 1.5 ."), "A/A A/G - -");
  EXPECT_EQ(calls("G,T", "DS 0,2 0,1 0,0 0,1"), "T/T A/T A/A A/T");
  EXPECT_EQ(calls("G", "GT:DS 0/0:2 0/1:0.5 1/1:2 0/0:0"), "A/A A/G G/G A/A");
  EXPECT_THAT([&] { calls("G", "DP 1 2 3 4"); }, refuses("neither genotypes (GT) nor dosages (DS)"));
}

TEST_F(Vcf, ASiteIsOneVariableWhetherJoinedOrSplit) {
  const Variable joined = read_records("1 10 rs1 A G,T . . . GT 0/1 1/2 0/2 2/2\n").variables.at(0);
  EXPECT_EQ(calls_of(joined), "other/other T/other T/other T/T");
  const Cohort split = read_records(
      "1 10 rs1 A G . . . GT 0/1 1/0 0/0 0/0\n2 10 rs2 A G . . . GT 0/1 1/0 0/0 0/0\n1 10 rs1 A T . . . GT "
      "0/0 0/1 0/1 1/1\n");
  ASSERT_THAT(names_of(split.variables), ElementsAre("rs2", "rs1"));
  EXPECT_EQ(split.variables[1].unpacked(), joined.unpacked());
}

TEST_F(Vcf, NamesVariantsAcrossFilesAndFiltersChromosomes) {
  const std::string rest = " A G . . . GT 0/0 0/1 1/1 0/0\n";
  config.vcf = {write("1.vcf", "chr1 5 ." + rest + "chr1 6 rs1" + rest),
                write("2.vcf", "chr2 5 rs1" + rest + "chr10 5 rs3" + rest + "chrX 5 rs4" + rest)};
  EXPECT_THAT(attempt(), refuses("'rs4'", "X or Y", "`covar`"));
  config.covar = directory.write("covar.txt", "IID sex\na F\nb F\nc M\nd M\n");
  EXPECT_THAT(names_of(read().variables), ElementsAre("chr1:5", "rs1", "rs1#2", "rs3", "rs4"));
  config.chr = {"2-9", "23"};
  EXPECT_THAT(steps_of(read().dropped_variants), ElementsAre("on chromosomes not in `chr`: chr1:5 rs1 rs3"));
  samples = "a b d c";
  write("2.vcf", "");
  EXPECT_THAT(attempt(), refuses("2.vcf", "found 'd'", "same order"));
}

TEST_F(Vcf, MatchesTheSampleNamesThatPlinkWrites) {
  samples = "f_1 f_2 g_1 g_2";
  config.pheno = directory.write("study.pheno", "FID IID ill\ng 1 2\nf 2 1\n");
  EXPECT_EQ(calls("G", "GT 0/0 0/1 1/1 0/0"), "A/G G/G");
}

TEST_F(Vcf, ReadsCompressedFilesAndRefusesTruncatedOnes) {
  declarations = "##contig=<ID=1>\n##FORMAT=<ID=GT,Number=1,Type=String,Description=\"\">\n";
  const Cohort plain = read_records("1 10 rs1 A G . . . GT 0/0 0|1 1 ./.\n");
  for (const char* mode : {"wz", "wb"}) {
    config.vcf = {directory / mode};
    convert(directory / "study.vcf", config.vcf[0], mode);
    EXPECT_EQ(read().variables, plain.variables);
    constexpr int kEndOfFileBlock = 28;
    std::filesystem::resize_file(config.vcf[0], std::filesystem::file_size(config.vcf[0]) - kEndOfFileBlock);
    EXPECT_THAT(attempt(), refuses("truncated"));
  }
}

TEST_F(Vcf, ReadsWindowsLineEndsAndEmptyLines) {
  samples += '\r';
  EXPECT_EQ(calls("G", "GT 0/0 0/1 1/1 0/0\r\n\r"), "A/A A/G G/G A/A");
}

TEST_F(Vcf, ADroppedRecordNeedsItsColumnsButNotValidCalls) {
  config.exclude = directory.write("exclude.txt", "rs1\n");
  const std::string kept = "1 20 rs2 C T . . . GT 0/0 0/1 1/1 0/0\n";
  const Cohort cohort = read_records("1 10 rs1 A G . . . GT 0/0 A/G 0/0 0/0\n" + kept);
  EXPECT_EQ(calls_of(cohort.variables.at(0)), "C/C C/T T/T C/C");
  EXPECT_THAT([&] { read_records(kept + "1 30 rs1 A G . . . GT 0/0 0/1 0/"); },
              refuses("line 4", "truncated"));
}

TEST_F(Vcf, NamesWhatIsWrong) {
  EXPECT_THAT([&] { calls("G", "GT 0/0 0/1"); }, refuses("study.vcf, line 3", "4 samples"));
  EXPECT_THAT([&] { calls("G", "GT 0/0 A/G 0/0 0/0"); }, refuses("study.vcf, line 3", "damaged"));
  EXPECT_THAT([&] { read_records("1 10 rs1 A G\n"); }, refuses("study.vcf, line 3"));
  EXPECT_THAT([&] { read_records(""); }, refuses("no records"));
  config.pheno.clear();
  EXPECT_THAT(attempt(), refuses("no trait", "`pheno`"));
  samples = "a b a d";
  EXPECT_THAT([&] { read_records(""); }, refuses("no sample ID repeats"));
  config.vcf = {directory / "study.pheno"};
  EXPECT_THAT(attempt(), refuses("not a VCF"));
}

TEST_F(Vcf, ANameIsAPathAndNeverAUrl) {
  config.vcf = {"file://" + write("study.vcf", "1 10 rs1 A G . . . GT 0/0 0/1 1/1 0/0\n").string()};
  EXPECT_THAT(attempt(), refuses("No such file"));
}

TEST(ChromosomeList, WarnsOfEntriesThatMatchNothing) {
  const Log log;
  const Chromosomes chromosomes(std::vector<std::string>{"1-3", "chr2", "X", "7-9", "2q"});
  const ChromosomeSet human(kHumanAutosomeCount);
  EXPECT_TRUE(chromosomes.contains("2", human));
  EXPECT_TRUE(chromosomes.contains("23", human));
  EXPECT_FALSE(chromosomes.contains("4", human));
  chromosomes.warn_unmatched_entries(std::vector<std::string>{"2", "23", "4"}, human);
  EXPECT_THAT(log.text(), testing::HasSubstr("2 of the 5 entries in `chr` match no variant: '7-9', '2q'"));
}

}  // namespace
}  // namespace episweep::test
