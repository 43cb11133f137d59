#include "fuzz/read_study.hpp"

// A table or .raw, with phenotype and covariate files.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace episweep;
  test::FuzzInput input(data, size);
  Config config;
  config.folds = 2;
  config.missing = static_cast<MissingPolicy>(input.choice(4));
  switch (input.choice(4)) {
    case 1:
      config.method = Method::qmdr;
      break;
    case 2:
      config.entry = "in";
      [[fallthrough]];
    case 3:
      config.time = "out";
      config.event = "end";
      break;
    default:
      break;
  }
  if (input.choice(2) == 1) config.covariates = {"c"};
  if (input.choice(2) == 1) config.factors = {"f"};
  if (input.choice(2) == 1) config.fold_column = "cv";
  if (input.choice(2) == 1) config.id_column = "id";
  if (input.choice(2) == 1) config.maf = config.mind = 0.2;
  config.table = input.file("table");
  config.pheno = input.file("pheno");
  config.covar = input.file("covar");
  test::read_study(config);
  return 0;
}
