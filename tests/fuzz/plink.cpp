#include "fuzz/read_study.hpp"

// A PLINK fileset, with lists of subjects, variants and chromosomes.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace episweep;
  test::FuzzInput input(data, size);
  Config config;
  config.folds = 2;
  config.missing = static_cast<MissingPolicy>(input.choice(4));
  if (input.choice(2) == 1) config.maf = config.mind = 0.2;
  if (input.choice(2) == 1) config.require = {"a"};
  config.bfile = {input.file("study.fam")};
  input.file("study.bim");
  input.file("study.bed");
  config.keep = input.file("keep");
  config.remove = input.file("remove");
  config.extract = input.file("extract");
  config.exclude = input.file("exclude");
  if (const std::filesystem::path chr = input.file("chr"); !chr.empty()) config.chr = {test::read_file(chr)};
  test::read_study(config);
  return 0;
}
