#include <htslib/bgzf.h>
#include <unistd.h>
#include <zlib.h>

#include "io/study.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

// Every file holds subjects a to d, of whom b and c are cases, and rs1 with 0, 1, 2 and no copies of G.
class TextFormats : public Study {
 protected:
  void expect_study() const {
    const Cohort cohort = read();
    EXPECT_THAT(cohort.ids, ElementsAre("a", "b", "c", "d"));
    EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(0, 1, 1, 0));
    ASSERT_EQ(cohort.variables.size(), 1);
    EXPECT_EQ(cohort.variables[0].name(), "rs1");
    EXPECT_THAT(cohort.variables[0].unpacked(), ElementsAre(0, 1, 2, 3));
  }

  void write_pheno(std::string_view name, std::string_view text) {
    config.table = directory.write("study.txt", "IID rs1\na 0\nb 1\nc 2\nd NA\n");
    config.pheno = directory.write(name, text);
  }

  static std::filesystem::path get_fixture(std::string_view name) {
    return std::filesystem::path(EPISWEEP_SOURCE_DIR "/tests/fixtures/workbooks") / name;
  }

  static constexpr int kEndOfFileBlockSize = 28;
  static constexpr std::string_view kPheno = "IID\tstatus\na\t0\nb\t1\nc\t1\nd\t0\n";
};

TEST_F(TextFormats, PedIsReadWithSplitOrJoinedAlleles) {
  directory.write("study.map", "1 rs1 0 1e+05\n");
  config.table =
      directory.write("study.ped", "f a 0 0 0 1 A A\nf b 0 0 0 2 G A\nf c 0 0 0 2 G G\nf d 0 0 0 1 0 0\n");
  expect_study();
  EXPECT_EQ(read().loci.at(0), (Locus{"1", 100'000}));
  directory.write("study.ped", "f a 0 0 0 1 11\nf b 0 0 0 2 12\nf c 0 0 0 2 22\nf d 0 0 0 1 00\n");
  expect_study();
  directory.write("study.ped", "f a 0 0 0 1 A A\nf b 0 0 0 2 G");
  EXPECT_THAT(attempt(), refuses("line 2", "truncated"));
}

TEST_F(TextFormats, TpedIsReadWithFurtherTfamColumns) {
  directory.write("study.tfam", "f a 0 0 0 1 5\nf b 0 0 0 2 NA\nf c 0 0 0 2 6\nf d 0 0 0 1 7\n");
  config.table = directory.write("study.tped", "1 rs1 0 5 A A A G G G 0 0\n");
  expect_study();
}

TEST_F(TextFormats, TrawHapMapAndTasselAreJoinedWithPheno) {
  config.pheno = directory.write("pheno.txt", kPheno);
  const std::string hapmap =
      "rs# alleles chrom pos strand assembly# center protLSID assayLSID panelLSID QCcode a b c d\n"
      "rs1 A/G 1 5 + NA NA NA NA NA NA ";
  for (const std::string& text :
       {std::string("CHR SNP (C)M POS COUNTED ALT a_a b_b 0_c d_d\n1 rs1 0 5 G A 0 1 2 NA\n"),
        hapmap + "AA AG GG NN\n", hapmap + "A R G N\n",
        std::string("<Numeric>\n<Marker>\trs1\na\t0\nb\t0.5\nc\t1\nd\tNA\n")}) {
    SCOPED_TRACE(text);
    config.table = directory.write("study.txt", text);
    expect_study();
  }
}

TEST_F(TextFormats, RqtlPhenotypesAreNotSearched) {
  config.trait = "ill";
  for (const std::string map : {",,,1,2\n", ",,,1,2\n,,,0,12.5\n"}) {
    config.table = directory.write(
        "study.csv", "ill,weight,id,rs1,rs2\n" + map + "0,1,a,AA,AA\n1,2,b,AB,AA\n1,1,c,BB,AB\n0,2,d,-,AB\n");
    config.chr = {"1"};
    expect_study();
  }
}

TEST_F(TextFormats, PhenoIsReadAsPeopleSaveIt) {
  std::string little_endian = "\xFF\xFE";
  std::string big_endian = "\xFE\xFF";
  for (const char character : kPheno) {
    little_endian += {character, '\0'};
    big_endian += {'\0', character};
  }
  for (const std::string& text :
       {little_endian, big_endian,
        std::string("ID_1 ID_2 missing ill\n0 0 0 B\nf a 0 0\nf b 0 1\nf c 0 1\nf d 0 0\n"),
        std::string("f a control\nf b case\nf c case\nf d control\n"),
        std::string("\"Age\n(years)\",IID,status\n5,a,0\n6,b,1\n7,c,1\n8,d,0\n")}) {
    SCOPED_TRACE(text);
    write_pheno("pheno.txt", text);
    expect_study();
  }
  write_pheno("pheno.txt", little_endian + "x");
  EXPECT_THAT(attempt(), refuses("UTF-16", "truncated"));
}

TEST_F(TextFormats, DelimiterNamesTheSeparator) {
  write_pheno("pheno.txt", "IID|status\na|0\nb|1\nc|1\nd|0\n");
  config.delimiter = "|";
  expect_study();
}

TEST_F(TextFormats, AWorkbookIsReadWithinItsLimits) {
  write_pheno("damaged.xlsx", "PK");
  EXPECT_THAT(attempt(), refuses("damaged.xlsx", "ZIP"));
  config.pheno = get_fixture("pheno.xlsx");
  expect_study();
  config.pheno = get_fixture("far-cell.xlsx");
  EXPECT_THAT(attempt(), refuses("limit of 20000000 cells"));
  config.pheno = get_fixture("oversized.xlsx");
  EXPECT_THAT(attempt(), refuses("limit of 256 MiB"));
  config.pheno = get_fixture("inline-strings.xlsx");
  EXPECT_THAT(attempt(), refuses("inline strings", "CSV"));
}

TEST_F(TextFormats, ABgzippedTableNeedsItsEndOfFileBlock) {
  write_pheno("pheno.txt.gz", "");
  BGZF* const file = bgzf_open(config.pheno.c_str(), "w");
  ASSERT_EQ(bgzf_write(file, kPheno.data(), kPheno.size()), kPheno.size());
  bgzf_close(file);
  expect_study();
  std::filesystem::resize_file(config.pheno, std::filesystem::file_size(config.pheno) - kEndOfFileBlockSize);
  EXPECT_THAT(attempt(), refuses("pheno.txt.gz", "truncated"));
}

TEST_F(TextFormats, APipedVcfNeedsItsEndOfFileBlock) {
  const std::string_view text =
      "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\ta\tb\tc\td\n"
      "1\t5\trs1\tA\tG\t.\t.\t.\tGT\t0/0\t0/1\t1/1\t./.\n";
  config.pheno = directory.write("pheno.txt", kPheno);
  BGZF* const file = bgzf_open((directory / "study.vcf.gz").c_str(), "w");
  ASSERT_EQ(bgzf_write(file, text.data(), text.size()), text.size());
  bgzf_close(file);
  const std::string bytes = read_file(directory / "study.vcf.gz");
  std::array<int, 2> pipe_ends{};
  ASSERT_EQ(pipe(pipe_ends.data()), 0);
  ASSERT_GT(write(pipe_ends[1], bytes.data(), bytes.size() - kEndOfFileBlockSize), 0);
  close(pipe_ends[1]);
  config.vcf = {"/dev/fd/" + std::to_string(pipe_ends[0])};
  EXPECT_THAT(attempt(), refuses("end-of-file block", "truncated"));
  close(pipe_ends[0]);
}

TEST_F(TextFormats, AGzipBombIsRefused) {
  config.table = directory / "study.txt.gz";
  gzFile file = gzopen(config.table.c_str(), "wb");
  const std::string mebibyte(1 << 20, 'a');
  for (int i = 0; i < 40; ++i) gzfwrite(mebibyte.data(), 1, mebibyte.size(), file);
  gzclose(file);
  EXPECT_THAT(attempt(), refuses("limit of 500 times"));
}

}  // namespace
}  // namespace episweep::test
