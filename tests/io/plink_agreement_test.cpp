#include <fmt/format.h>

#include <map>
#include <random>
#include <sstream>

#include "cohort/frequency.hpp"
#include "cohort/prepare.hpp"
#include "io/study.hpp"

namespace episweep::test {
namespace {

using Row = std::vector<std::string>;

constexpr int kSubjects = 203;
constexpr int kVariants = 300;

// Subjects and variants differ in quality and frequency, so that every filter has work to do.
std::string random_vcf() {
  std::mt19937 random(7);
  const auto chance = [&](int per_mille) {
    return static_cast<int>(static_cast<int>(random() % 1000) < per_mille);
  };
  std::string text = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT";
  for (int subject = 0; subject < kSubjects; ++subject) text += fmt::format("\ts{}", subject);
  for (int variant = 0; variant < kVariants; ++variant) {
    text += fmt::format("\n{}\t{}\tv{}\tA\tG\t.\t.\t.\tGT", 1 + variant / 60, 1 + variant, variant);
    const int frequency = variant * 37 % 1000;
    for (int subject = 0; subject < kSubjects; ++subject) {
      const int first = chance(frequency);
      const int second = chance(frequency);
      text +=
          chance(variant % 7 * 10 + subject % 11 * 5) != 0 ? "\t./." : fmt::format("\t{}|{}", first, second);
    }
  }
  return text + '\n';
}

class PlinkAgreement : public Study {
 protected:
  void SetUp() override {
    if (!plink("--version")) GTEST_SKIP() << "plink1.9 is not installed";
    config.pheno = write_lines("study.pheno", kSubjects, 1, [](int i) {
      return fmt::format("s{0} s{0} {1}", i, i % 9 == 0 ? -9 : 1 + i % 2);
    });
    directory.write("study.vcf", random_vcf());
    ASSERT_TRUE(plink("--vcf study.vcf --double-id --make-bed --out study"));
  }

  bool plink(std::string_view arguments) const {
    const std::string command = fmt::format("cd '{}' && plink1.9 {} --memory 256 > plink.out 2>&1",
                                            directory.path().string(), arguments);
    return std::system(command.c_str()) == 0;  // NOLINT(bugprone-command-processor)
  }

  template <typename Line>
  std::filesystem::path write_lines(std::string_view name, int end, int step, Line line) const {
    std::string text;
    for (int i = 0; i < end; i += step) text += line(i) + '\n';
    return directory.write(name, text);
  }

  std::vector<Row> rows_of(std::string_view name) const {
    std::vector<Row> rows;
    std::istringstream lines(read_file(directory / name));
    for (std::string line; std::getline(lines, line);) {
      std::istringstream cells(line);
      rows.emplace_back(std::istream_iterator<std::string>(cells), std::istream_iterator<std::string>());
    }
    return rows;
  }

  void expect_what_plink_kept() const {
    Cohort cohort = read();
    prepare(cohort, config);
    EXPECT_EQ(cohort.dropped_subjects.size(), 4);
    EXPECT_GE(cohort.dropped_variants.size(), 5);
    Row ids;
    for (const Row& row : rows_of("kept.fam")) ids.push_back(row[1]);
    EXPECT_EQ(cohort.ids, ids);

    const std::vector<Row> counts = rows_of("kept.frqx");
    const std::vector<Row> frequencies = rows_of("kept.frq");
    ASSERT_EQ(cohort.variables.size() + 1, counts.size());
    for (std::size_t line = 1; line < counts.size(); ++line) {
      const Variable& variable = cohort.variables[line - 1];
      const Row& row = counts[line];
      std::map<std::string, int> ours;
      for (int level = 0; level < variable.levels(); ++level)
        ours[variable.level_names()[level]] = variable.count(level);
      EXPECT_EQ(variable.name(), row[1]);
      EXPECT_EQ(ours[row[2] + '/' + row[2]], std::stoi(row[4]));
      EXPECT_EQ(ours["A/G"], std::stoi(row[5]));
      EXPECT_EQ(ours[row[3] + '/' + row[3]], std::stoi(row[6]));
      EXPECT_EQ(variable.missing(), std::stoi(row[9]));
      EXPECT_NEAR(minor_allele_frequency(variable).value(), std::stod(frequencies[line][4]), 6e-5);
    }
  }
};

TEST_F(PlinkAgreement, FiltersCountsAndFrequencies) {
  const auto subject = [](int i) { return fmt::format("s{0} s{0}", i); };
  const auto variant = [](int i) { return fmt::format("v{}", i); };
  config.keep = write_lines("keep.txt", 190, 1, subject);
  config.remove = write_lines("remove.txt", kSubjects, 13, subject);
  config.extract = write_lines("extract.txt", 280, 1, variant);
  config.exclude = write_lines("exclude.txt", kVariants, 10, variant);
  config.chr = {"1-3", "5"};
  config.mind = 0.08;
  config.geno = 0.07;
  config.maf = 0.1;
  config.missing = MissingPolicy::available;
  ASSERT_TRUE(
      plink("--bfile study --pheno study.pheno --allow-no-sex --prune --keep keep.txt --remove remove.txt "
            "--extract "
            "extract.txt --exclude exclude.txt --chr 1-3,5 --mind 0.08 --geno 0.07 --maf 0.1 --make-bed "
            "--out kept"));
  ASSERT_TRUE(plink("--bfile kept --freq --out kept"));
  ASSERT_TRUE(plink("--bfile kept --freqx --out kept"));

  config.bfile = {directory / "study"};
  expect_what_plink_kept();
  config.bfile.clear();
  config.vcf = {directory / "study.vcf"};
  expect_what_plink_kept();
}

}  // namespace
}  // namespace episweep::test
