#include "app/program.hpp"
#include "store/checkpoint_file.hpp"

namespace episweep::test {
namespace {

using testing::HasSubstr;

// The first release wrote these files. They stand for users' own, so they are never made anew.
class Format1 : public Program {
 protected:
  void SetUp() override {
    std::filesystem::copy(EPISWEEP_SOURCE_DIR "/tests/fixtures/format-1", dir.path(),
                          std::filesystem::copy_options::recursive);
  }

  // Later releases may add fields, and other machines may round a p-value differently.
  void expect_stored_findings(const std::string& out) const {
    const nlohmann::json found = findings(out).flatten();
    const nlohmann::json stored = findings("finished").flatten();
    for (const auto& [field, value] : stored.items()) {
      // The first release wrote subjects' own event times in these.
      if (field.contains("/curve") || field.ends_with("/median_survival")) continue;
      if (value.is_number_float()) {
        ASSERT_NEAR(found.at(field), value, 1e-6 * (1 + std::abs(value.get<double>()))) << field;
      } else {
        ASSERT_EQ(found.at(field), value) << field;
      }
    }
  }
};

TEST_F(Format1, ACheckpointResumes) {
  const SweepState sweep =
      read_checkpoint(dir / "interrupted/checkpoint.bin").state.sweeps.at(kObserved).back();
  ASSERT_TRUE(sweep.steps_done > 0 && !sweep.finished);
  EXPECT_THAT(succeed({"run", "job.json", "--out=interrupted"}).err, HasSubstr("Resuming"));
  expect_stored_findings("interrupted");
}

TEST_F(Format1, ShardsMergeAlsoWithOneOfThisRelease) {
  const Arguments merge = {"merge", "shard-1", "shard-2", "shard-3", "--bfile=data", "--pheno=data.pheno"};
  succeed(merge + Arguments{"--out=merged"});
  expect_stored_findings("merged");

  Checkpoint restart = read_checkpoint(dir / "shard-2/shard.bin");
  restart.state = {};
  restart.finished = false;
  std::filesystem::remove(dir / "shard-2/shard.bin");
  dir.write("shard-2/checkpoint.bin", checkpoint_bytes(restart));
  succeed({"run", "job.json", "--shard=2/3", "--out=shard-2"});
  succeed(merge + Arguments{"--out=mixed"});
  expect_stored_findings("mixed");
}

TEST_F(Format1, AnAftStudyResumesWithRawResiduals) {
  EXPECT_THAT(succeed({"study", "aft-study.json", "--out=aft-study"}).err, HasSubstr("Resuming: 2 of 3"));
  nlohmann::json design = nlohmann::json::parse(read_file(dir / "aft-study.json"));
  design["methods"]["a"]["censored_residual"] = "raw";
  succeed({"study", dir.write("raw.json", design.dump()), "--out=raw"});
  EXPECT_EQ(read_file(dir / "aft-study/cvc.tsv"), read_file(dir / "raw/cvc.tsv"));
  EXPECT_EQ(lines_of(read_file(dir / "aft-study/replicates.tsv")).at(5),
            lines_of(read_file(dir / "raw/replicates.tsv")).at(5));
}

TEST_F(Format1, ResultsPredictAndAreRecognised) {
  succeed({"predict", "finished", "--bfile=data", "--pheno=data.pheno", "--time=time", "--event=event"});
  expect_refusal({"run", "job.json", "--out=finished", "--top=2"},
                 {"results.json", "differs in `top` (5, not 2)."});
  succeed({"run", "job.json", "--out=finished"});
}

}  // namespace
}  // namespace episweep::test
