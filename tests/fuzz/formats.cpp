#include <array>
#include <utility>

#include "fuzz/read_study.hpp"

// A .ped, .tped, VCF or other genotype file, with its .map or .tfam and a phenotype file.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace episweep;
  test::FuzzInput input(data, size);
  Config config;
  config.folds = 2;
  config.missing = MissingPolicy::available;
  const int format = input.choice(4);
  if (input.choice(2) == 1) config.chr = {"1-23"};
  config.table = input.file(std::array{"study.ped", "study.tped", "study.txt", "study.vcf"}.at(format));
  if (format == 3) config.vcf = {std::exchange(config.table, {})};
  input.file(format == 0 ? "study.map" : "study.tfam");
  config.pheno = input.file("pheno");
  test::read_study(config);
  return 0;
}
