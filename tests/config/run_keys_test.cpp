#include "config/parse.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

auto parsing_run(const std::vector<std::string>& flags) {
  return [flags] { parse_run(flags); };
}

auto validating(const std::function<void(Config&)>& change) {
  Config config;
  config.table = "t.tsv";
  change(config);
  return [config] { validate(config); };
}

TEST(RunKeys, OrdersAreSortedWithoutRepeats) {
  EXPECT_THAT(parse_run({"--table", "t", "--orders", "3,1,3,2"}).orders, testing::ElementsAre(1, 2, 3));
}

TEST(RunKeys, ValuesOutOfRangeGetTheRange) {
  EXPECT_THAT(parsing_run({"--folds", "1"}), refuses("--folds", "'1'", "from 2 to 1000"));
  EXPECT_THAT(parsing_run({"--orders", "2,13"}), refuses("--orders", "from 1 to 12"));
  EXPECT_THAT(parsing_run({"--orders", "1-3"}), refuses("--orders", "'1-3'"));
  EXPECT_THAT(parsing_run({"--top", "4294967297"}), refuses("--top", "from 1 to 100000"));
  EXPECT_THAT(parsing_run({"--seed", "-1"}), refuses("--seed", "from 0 to"));
  EXPECT_THAT(parsing_run({"--geno", "nan"}), refuses("--geno", "from 0 to 1"));
  EXPECT_THAT(parsing_run({"--missing", "drop"}),
              refuses("'drop'", "complete, category, mode, available, em"));
}

TEST(RunKeys, ContradictionsAreRefused) {
  EXPECT_THAT(parsing_run({}), refuses("No genotypes", "--table", "--bfile"));
  EXPECT_THAT(parsing_run({"--table", "t", "--bfile", "b"}), refuses("`table` and `bfile`", "Keep one"));
  EXPECT_THAT(parsing_run({"--vcf", "v", "--bfile", "b"}), refuses("`bfile` and `vcf`"));
  EXPECT_THAT(parsing_run({"--table", "t", "--fold-column", "f", "--repeats", "2"}),
              refuses("fold_column", "repeats"));
  EXPECT_THAT(parsing_run({"--table", "t", "--missing", "mode", "--em-iterations", "30"}),
              refuses("--em-iterations", "`missing` is em"));
  EXPECT_THAT(parsing_run({"--table", "t", "--repeats", "101"}), refuses("10 x 101", "1000", "Lower"));
}

TEST(RunKeys, KeysMustSuitTheGenotypesFormat) {
  for (const char* flag :
       {"--trait", "--time", "--covariates", "--id-column", "--fold-column", "--factors", "--ignore"}) {
    EXPECT_NO_THROW(parse_run({"--bfile", "b", flag, "x"}));
    EXPECT_NO_THROW(parse_run({"--vcf", "v", "--pheno", "p", flag, "x"}));
  }
  EXPECT_NO_THROW(parse_run({"--bfile", "b", "--factors", "SEX", "--missing-genotypes", "0"}));
  EXPECT_THAT(parsing_run({"--vcf", "v", "--pheno", "p", "--missing-genotypes", "x"}),
              refuses("--missing-genotypes", "only to a `table`"));
  EXPECT_THAT(parsing_run({"--table", "t", "--delimiter", "pipe"}), refuses("--delimiter", "semicolon"));
}

TEST(RunKeys, AShardIsKOfN) {
  EXPECT_EQ(parse_run({"--table=t", "--shard=3/17"}).shard, (Shard{3, 17, true}));
  for (const char* shard : {"0/3", "4/3", "3", "1/", "1/2/3", "a/b", "1/100001"}) {
    EXPECT_THAT(parsing_run({"--table=t", "--shard", shard}), refuses("--shard", "K/N, with K from 1 to N"));
  }
}

TEST(RunKeys, ThePermutationNullNeedsPermutationsAndMaybeMdr) {
  EXPECT_NO_THROW(
      parse_run({"--table=t", "--permutations=9", "--permutation-null=main_effects", "--method=mdr"}));
  EXPECT_THAT(parsing_run({"--table=t", "--permutation-null=association"}),
              refuses("only with `permutations`"));
  EXPECT_THAT(
      parsing_run({"--table=t", "--permutations=9", "--permutation-null=main_effects", "--method=gmdr"}),
      refuses("needs `method` mdr, not gmdr"));
}

TEST(RunKeys, TheLimitsThemselvesAreAllowed) {
  const Config config = parse_run({"--table", "t", "--orders", "12", "--repeats", "100", "--top", "100000"});
  EXPECT_EQ(config.folds * config.repeats, kMaxSplits);
}

TEST(Validate, GuardsConfigsMadeInCode) {
  EXPECT_NO_THROW(validating([](Config& config) { config.missing = MissingPolicy::mode; })());
  EXPECT_THAT(validating([](Config& config) { config.folds = 0; }), refuses("`folds`", "from 2"));
  EXPECT_THAT(validating([](Config& config) { config.orders = {2, 1}; }), refuses("ascending"));
  EXPECT_THAT(validating([](Config& config) { config.orders.clear(); }), refuses("at least one"));
  EXPECT_THAT(validating([](Config& config) { config.raft_bounds.clear(); }), refuses("`raft_bounds`"));
  EXPECT_THAT(validating([](Config& config) { config.table.clear(); }), refuses("No genotypes"));
  EXPECT_THAT(validating([](Config& config) { config.out.clear(); }), refuses("`out` is empty"));
  EXPECT_THAT(validating([](Config& config) {
                config.missing = MissingPolicy::mode;
                config.em_iterations = 5;
              }),
              refuses("`em_iterations` applies only"));
}

}  // namespace
}  // namespace episweep::test
