#include "config/parse.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

TEST(Flags, ReachTheirMembers) {
  const Config config =
      with_table({"--case", "ill, badly", "--ignore", "age,bmi", "--missing-genotypes", "-9,3", "--geno=0.25",
                  "--em-iterations", "1", "--seed", "18446744073709551615", "--backend", "CPU"});
  EXPECT_EQ(config.table, "t.tsv");
  EXPECT_EQ(config.case_label, "ill, badly");
  EXPECT_THAT(config.ignore, ElementsAre("age", "bmi"));
  EXPECT_THAT(config.missing_genotypes, ElementsAre("-9", "3"));
  EXPECT_EQ(config.geno, 0.25);
  EXPECT_EQ(config.em_iterations, 1);
  EXPECT_EQ(config.seed, UINT64_MAX);
  EXPECT_EQ(config.backend, BackendChoice::cpu);
}

TEST(Flags, ChoicesNameTheirEnumerators) {
  EXPECT_EQ(with_table({"--missing", "complete"}).missing, MissingPolicy::complete);
  EXPECT_EQ(with_table({"--missing", "category"}).missing, MissingPolicy::category);
  EXPECT_EQ(with_table({"--missing", "mode"}).missing, MissingPolicy::mode);
  EXPECT_EQ(with_table({"--missing", "Available"}).missing, MissingPolicy::available);
  EXPECT_EQ(with_table({"--missing", "EM"}).missing, MissingPolicy::em);
  EXPECT_EQ(with_table({"--backend", "auto"}).backend, BackendChoice::automatic);
  EXPECT_EQ(with_table({"--backend", "cuda"}).backend, BackendChoice::cuda);
}

TEST(Flags, BooleansTakeAnOptionalValue) {
  EXPECT_FALSE(with_table({}).force);
  EXPECT_TRUE(with_table({"--force"}).force);
  EXPECT_TRUE(parse_run({"--table", "t.tsv", "--force"}).force);
  EXPECT_FALSE(with_table({"--force", ""}).force);
  EXPECT_TRUE(with_table({"--prune", ""}).prune);
  EXPECT_FALSE(with_table({"--prune", "false"}).prune);
  EXPECT_FALSE(with_table({"--prune=FALSE"}).prune);
  EXPECT_THAT(parsing({"--prune", "maybe"}), refuses("--prune", "'maybe'", "true or false"));
}

TEST(Flags, NothingAfterTheEqualsSignIsAnEmptyValue) {
  EXPECT_FALSE(with_table({"--force="}).force);
  const TempDir dir;
  const Config config = parse_run({"--ignore=", dir.write("c.json", R"({"table": "t", "ignore": "age"})")});
  EXPECT_THAT(config.ignore, ElementsAre());
  EXPECT_EQ(config.table, dir / "t");
  EXPECT_EQ(with_table({"--case=a="}).case_label, "a=");
}

TEST(Flags, ASpaceMayFollowAListsComma) {
  const Config config = with_table({"--ignore", "age, body mass", "--orders", "1, 3"});
  EXPECT_THAT(config.ignore, ElementsAre("age", "body mass"));
  EXPECT_THAT(config.orders, ElementsAre(1, 3));
}

TEST(Flags, WinOverTheFileWhereverTheyStand) {
  const TempDir dir;
  const std::string file =
      dir.write("c.json", R"({"table": "t", "top": 5, "folds": 4, "orders": [1, 2, 3]})");
  const Config config = parse_run({"--top", "7", "--force", file, "--orders", "4"});
  EXPECT_EQ(config.top, 7);
  EXPECT_EQ(config.folds, 4);
  EXPECT_TRUE(config.force);
  EXPECT_THAT(config.orders, ElementsAre(4));
}

TEST(Flags, AnEmptyValueTakesBackAKeyOfTheFile) {
  const TempDir dir;
  const std::string file = dir.write("c.json", R"({"table": "t", "em_iterations": 5})");
  EXPECT_THAT([&] { parse_run({file, "--missing", "mode"}); }, refuses("c.json", "em_iterations", "Remove"));
  EXPECT_EQ(parse_run({file, "--missing", "mode", "--em-iterations", ""}).missing, MissingPolicy::mode);
}

TEST(Flags, AnUnknownOneGetsTheNearest) {
  EXPECT_THAT(parsing({"--order", "2"}), refuses("--order.", "Did you mean --orders?"));
  EXPECT_THAT(parsing({"--em_iterations=2"}), refuses("Did you mean --em-iterations?"));
  EXPECT_THAT(parsing({"--iterations", "2"}), refuses("Did you mean --em-iterations?"));
  EXPECT_THAT(parsing({"--THRAEDS", "2"}), refuses("Did you mean --threads?"));
  EXPECT_THAT(parsing({"--perm", "9"}), refuses("Did you mean --permutations?"));
  EXPECT_THAT(parsing({"--pheno-name", "bmi"}), refuses("Did you mean --trait?"));
  EXPECT_THAT(parsing({"--hwe", "1e-6"}), refuses("Unknown flag --hwe. `episweep run --help`"));
}

TEST(Flags, WrongUsageIsExplained) {
  EXPECT_THAT(parsing({"--top", "1", "--top", "2"}), refuses("--top is given twice"));
  EXPECT_THAT(parsing({"--orders", "1", "2", "3"}), refuses("Unexpected argument", "commas"));
  EXPECT_THAT(parsing({"--orders", "1", "2"}), refuses("configuration 2", "commas"));
  const TempDir dir;
  EXPECT_THAT(parsing({dir.write("chr2.vcf", "##fileformat")}), refuses("chr2.vcf", "after a flag"));
  EXPECT_THAT(parsing({"--out", "--force"}), refuses("--out has no value"));
  EXPECT_THAT([] { parse_run({"--table"}); }, refuses("--table", "missing"));
}

}  // namespace
}  // namespace episweep::test
