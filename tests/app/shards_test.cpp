#include <fmt/format.h>

#include "app/long_job.hpp"

namespace episweep::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Shards : public LongJob {
 protected:
  // Returns their directories, last first.
  Arguments run_shards(int count) const {
    Arguments directories;
    for (int index = count; index > 0; --index) {
      directories.push_back(fmt::format("{}-of-{}", index, count));
      succeed(job + Arguments{fmt::format("--shard={}/{}", index, count), "--out", directories.back()});
    }
    return directories;
  }
};

TEST_F(Shards, AnyNumberMergesToTheFilesOfOneRun) {
  for (const int count : {1, 3, 17}) {
    SCOPED_TRACE(count);
    const std::string out = fmt::format("merged-{}", count);
    EXPECT_THAT(succeed(Arguments{"merge", "--out", out} + run_shards(count)).out, HasSubstr("Best overall"));
    EXPECT_EQ(findings(out), findings("whole"));
    EXPECT_EQ(results(out)["fingerprint"], results("whole")["fingerprint"]);
    for (const auto& entry : fs::directory_iterator(dir / "whole")) {
      const fs::path merged = dir / out / entry.path().filename();
      EXPECT_TRUE(fs::exists(merged)) << merged;
      EXPECT_TRUE(merged.extension() != ".tsv" || read_file(merged) == read_file(entry)) << merged;
    }
  }
  EXPECT_FALSE(fs::exists(dir / "1-of-3/results.json"));
}

TEST_F(Shards, AShardResumesAndMayBeRunAgain) {
  const Arguments second = job + Arguments{"--shard=2/2"};
  succeed(job + Arguments{"--shard=1/2", "--out=first"});
  interrupt(second, SIGKILL);
  expect_refusal({"merge", "first", "episweep-out", "--out=all"},
                 {"Shard 2/2 in episweep-out is unfinished"});
  for (int run = 0; run < 2; ++run) EXPECT_THAT(succeed(second).err, HasSubstr("Resuming"));
  expect_refusal(job + Arguments{"--shard=1/2"}, {"shard.bin", "`shard` (2/2, not 1/2)"});
  succeed({"merge", "--force", "first", "episweep-out", "--out=all"});
  EXPECT_EQ(findings("all"), findings("whole"));
}

TEST_F(Shards, AWrongSetIsRefusedByName) {
  run_shards(3);
  succeed(job + Arguments{"--shard=3/3", "--seed=2", "--out=reseeded"});
  succeed(job + Arguments{"--shard=3/4", "--out=quarter"});
  fs::copy(dir / "2-of-3", dir / "copy");
  const Arguments two = {"merge", "1-of-3", "2-of-3"};
  expect_refusal({"merge"}, {"SHARD_DIR..."});
  expect_refusal({"merge", "2-of-3"}, {"missing: 1/3, 3/3"});
  expect_refusal(two + Arguments{"3-of-3", "copy"}, {"2/3 is repeated, in 2-of-3 and in copy"});
  expect_refusal(two + Arguments{"reseeded"}, {"reseeded is from another job", "`seed` (2, not 1)"});
  expect_refusal(two + Arguments{"quarter"}, {"quarter is from another job", "`shard` (3/4"});
  expect_refusal(two + Arguments{"whole"}, {"whole holds no shard.bin"});
  expect_refusal(two + Arguments{"3-of-3", "--out=1-of-3", "--force"}, {"overwrite the input"});
  change_stored("3-of-3/shard.bin", tamper_with_risk);
  expect_refusal(two + Arguments{"3-of-3"}, {"1-of-3 and 3-of-3 have different risk scores"});
  EXPECT_FALSE(fs::exists(dir / "episweep-out"));
}

TEST_F(Shards, AMergeNeedsTheSameInputsWhereverTheyAreAndFitsNothing) {
  const Arguments merge = Arguments{"merge"} + run_shards(2);
  fs::rename(dir / "data.pheno", dir / "moved.pheno");
  expect_refusal(merge, {"data.pheno", "if they have moved", "--pheno"});
  simulate_study({"--error-scale=3"});
  expect_refusal(merge, {"differs in the trait", "data.pheno"});
  EXPECT_THAT(succeed(merge + Arguments{"--pheno=moved.pheno"}).err, Not(HasSubstr("Fitted")));
  EXPECT_EQ(findings("episweep-out"), findings("whole"));
}

TEST_F(Shards, APlanCountsPermutationsAndShards) {
  Arguments plan = job + Arguments{"--shard=2/4"};
  plan[0] = "plan";
  EXPECT_THAT(succeed(plan).out, HasSubstr("with 7 permutations for each of 4 shards"));
}

}  // namespace
}  // namespace episweep::test
