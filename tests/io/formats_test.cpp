#include <algorithm>
#include <random>
#include <sstream>

#include "cohort/folds.hpp"
#include "cohort/prepare.hpp"
#include "io/study.hpp"

namespace episweep::test {
namespace {

// One study must give one cohort, whatever its format.
class Formats : public Study {
 protected:
  Formats() { config.missing = MissingPolicy::mode; }
  void SetUp() override { SKIP_WITHOUT_SHARED_DATA(); }

  // Every third subject of the .fam is a case. The seed orders the rows.
  void write_pheno(const std::filesystem::path& fam, unsigned seed) {
    std::vector<std::string> rows;
    std::istringstream lines(read_file(fam));
    for (std::string family, id, rest; std::getline(lines >> family >> id, rest);) {
      rows.push_back(id + (rows.size() % 3 == 0 ? " 2\n" : " 1\n"));
    }
    std::shuffle(rows.begin(), rows.end(), std::mt19937(seed));
    std::string text = "IID ill\n";
    for (const std::string& row : rows) text += row;
    config.pheno = directory.write("study.pheno", text);
  }

  // A copy of the fileset in which A1 and A2 have changed places.
  std::filesystem::path with_alleles_swapped(const std::string& prefix) {
    std::string bim;
    std::istringstream lines(read_file(prefix + ".bim"));
    for (std::array<std::string, 6> cells;
         lines >> cells[0] >> cells[1] >> cells[2] >> cells[3] >> cells[5] >> cells[4];) {
      for (const std::string& cell : cells) bim += cell + ' ';
      bim += '\n';
    }
    std::string bed = read_file(prefix + ".bed");
    for (char& byte : std::span(bed).subspan(3))
      byte = static_cast<char>(byte ^ (3 * (~(byte ^ (byte >> 1)) & 0x55)));
    directory.write("swapped.bim", bim);
    directory.write("swapped.fam", read_file(prefix + ".fam"));
    return directory.write("swapped.bed", bed);
  }

  Cohort prepared() const {
    Cohort cohort = read();
    prepare(cohort, config);
    return cohort;
  }

  void expect_same_analysis(const Cohort& first, const Cohort& second) const {
    EXPECT_EQ(first.phenotype.is_case, second.phenotype.is_case);
    EXPECT_EQ(assign_folds(first, config).of_subject, assign_folds(second, config).of_subject);
    EXPECT_EQ(names_of(first.variables), names_of(second.variables));
    EXPECT_TRUE(
        std::ranges::equal(first.variables, second.variables, {}, &Variable::unpacked, &Variable::unpacked));
  }
};

TEST_F(Formats, BedAndVcfAgree) {
  const std::string prefix = shared_data("formats/gaston/LCT");
  write_pheno(prefix + ".fam", 1);
  config.vcf = {prefix + ".vcf.gz"};
  const Cohort vcf = prepared();
  EXPECT_EQ(vcf.subjects(), 503);
  EXPECT_EQ(vcf.variables.size(), 607);
  config.vcf.clear();
  write_pheno(prefix + ".fam", 2);
  for (const std::filesystem::path& bfile : {std::filesystem::path(prefix), with_alleles_swapped(prefix)}) {
    config.bfile = {bfile};
    const Cohort bed = prepared();
    expect_same_analysis(bed, vcf);
    EXPECT_EQ(bed.variables, vcf.variables);
  }
}

TEST_F(Formats, BedAndRawAgree) {
  const std::string prefix = shared_data("formats/BEDMatrix/example");
  config.table = prefix + ".raw";
  const Cohort raw = prepared();
  EXPECT_EQ(raw.subjects(), 50);
  EXPECT_EQ(raw.variables.size(), 1000);
  config.table.clear();
  for (const std::filesystem::path& bfile : {std::filesystem::path(prefix), with_alleles_swapped(prefix)}) {
    config.bfile = {bfile};
    expect_same_analysis(prepared(), raw);
  }
}

TEST_F(Formats, ImputedFilesJoinASurvivalSheet) {
  const std::filesystem::path folder = shared_data("formats/gwasurvivr");
  config.pheno = folder / "simulated_pheno.txt";
  config.id_column = "ID_2";
  config.time = "time";
  config.event = "event";
  config.covariates = {"age", "sex"};
  for (const char* name : {"michigan.chr14.dose.vcf.gz", "sanger.pbwt_reference_impute.vcf.gz"}) {
    config.vcf = {folder / name};
    const Cohort cohort = read();
    EXPECT_EQ(cohort.subjects(), 100);
    EXPECT_EQ(cohort.phenotype.values[1], 7.61);
    EXPECT_THAT(calls_of(cohort.variables.at(0)), testing::StartsWith("C/C C/C C/T C/C C/C C/T "));
  }
}

TEST_F(Formats, EveryValidVcfIsReadOrHasNoGenotypes) {
  config.time = "time";
  int files_read = 0;
  for (const auto& file : std::filesystem::directory_iterator(shared_data("formats/hts-specs/4.3/passed"))) {
    SCOPED_TRACE(file.path());
    const std::string text = read_file(file);
    const std::size_t header = text.find("#CHROM");
    const std::size_t header_end = text.find('\n', header);
    std::istringstream headings(text.substr(header, header_end - header));
    std::string sample;
    while (headings >> sample) {
    }
    config.pheno = directory.write("study.pheno", "IID time sex\n" + sample + " 1 F\n");
    config.vcf = {file};
    if (text.find("\tGT", header) == std::string::npos) {
      EXPECT_THAT(attempt(), refuses("no genotypes"));
    } else {
      EXPECT_THAT(read().variables, testing::Not(testing::IsEmpty()));
      ++files_read;
    }
  }
  EXPECT_EQ(files_read, 14);
}

}  // namespace
}  // namespace episweep::test
