#include "app/long_job.hpp"

namespace episweep::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Ranks : public LongJob {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(
            std::filesystem::path(EPISWEEP_PROGRAM).replace_filename("episweep-mpi.so"))) {
      GTEST_SKIP() << "built without MPI";
    }
    LongJob::SetUp();
  }

  // Over shared memory and loopback alone. Open MPI leaks, so LeakSanitizer is off.
  void use_ranks(int count) {
    launcher = {"mpirun",
                "--allow-run-as-root",
                "--oversubscribe",
                "--mca",
                "pml",
                "ob1",
                "--mca",
                "btl",
                "self,vader",
                "--mca",
                "oob_tcp_if_include",
                "lo",
                "--mca",
                "orte_tmpdir_base",
                dir.path(),
                "--mca",
                "btl_vader_backing_directory",
                dir.path(),
                "-n",
                std::to_string(count)};
    launcher = Arguments{"env", "ASAN_OPTIONS=detect_leaks=0"} + launcher;
  }

  // Rank 1 alone gets the flags.
  Arguments with_second_rank(const Arguments& flags) {
    use_ranks(1);
    return longer + Arguments{":", "-n", "1", EPISWEEP_PROGRAM} + longer + flags;
  }

  // Starts from "stored", if there is one, and again whenever rank 0 has done all before another rank asked.
  Outcome succeed_together(const Arguments& arguments) const {
    for (int attempt = 0; attempt < 20; ++attempt) {
      std::filesystem::remove_all(dir / "episweep-out");
      if (std::filesystem::exists(dir / "stored"))
        std::filesystem::copy(dir / "stored", dir / "episweep-out");
      const Outcome outcome = succeed(arguments);
      if (occurrences(outcome.err, "other ranks did 0 tasks") == 0) return outcome;
    }
    throw std::runtime_error("The other ranks never got a task");
  }

  static int occurrences(const std::string& text, const std::string& part) {
    const std::size_t found = text.find(part);
    return found == std::string::npos ? 0 : 1 + occurrences(text.substr(found + 1), part);
  }

  const Arguments longer = study + Arguments{"--permutations=100"};
};

TEST_F(Ranks, AnyNumberGivesTheResultOfOneProcess) {
  succeed(longer + Arguments{"--out=alone"});
  for (const int count : {1, 2, 4}) {
    use_ranks(count);
    EXPECT_EQ(occurrences(succeed_together(longer).out, "Best overall"), 1);
    EXPECT_EQ(findings("episweep-out"), findings("alone")) << count;
  }
}

TEST_F(Ranks, UnequalRanksAllUseTheStoredRiskScores) {
  interrupt(longer);
  change_stored("episweep-out/checkpoint.bin", [](Checkpoint& work) {
    tamper_with_risk(work);
    work.state = {};
  });
  std::filesystem::copy(dir / "episweep-out", dir / "stored");
  std::filesystem::copy(dir / "episweep-out", dir / "alone");
  succeed(longer + Arguments{"--out=alone"});
  succeed_together(with_second_rank({"--prune=false", "--threads=3"}));
  EXPECT_EQ(findings("episweep-out"), findings("alone"));
}

TEST_F(Ranks, AfterARankIsKilledAnotherNumberResumes) {
  succeed(longer + Arguments{"--out=alone"});
  for (const std::string victim : {"rank-0", "rank-2"}) {
    use_ranks(3);
    launcher = launcher + Arguments{"sh", "-c", R"(echo $$ > rank-$OMPI_COMM_WORLD_RANK && exec "$0" "$@")"};
    const Outcome outcome =
        interrupt(longer, [&](Process&) { kill(std::stoi(read_file(dir / victim)), SIGKILL); });
    EXPECT_NE(outcome.status, 0);
    use_ranks(2);
    EXPECT_THAT(succeed(longer).err, HasSubstr("Resuming"));
    EXPECT_EQ(findings("episweep-out"), findings("alone"));
  }
}

TEST_F(Ranks, BadInputIsReportedOnce) {
  use_ranks(3);
  for (const Arguments& flags : {Arguments{"--sed=1"}, {"--keep=absent"}, {"--out=whole", "--seed=2"}}) {
    const Outcome outcome = episweep(job + flags);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(occurrences(outcome.err, " error: "), 1) << outcome.err;
  }
}

TEST_F(Ranks, ARankWithAnotherJobOrWithoutItsFilesIsNamed) {
  expect_refusal(with_second_rank({"--seed=2"}), {"Rank 1 has another job", "`seed` (2, not 1)"});
  expect_refusal(with_second_rank({"--keep=absent"}), {"Rank 1: ", "absent"});
}

TEST_F(Ranks, OtherCommandsRunOnce) {
  use_ranks(2);
  EXPECT_EQ(occurrences(succeed({"schema"}).out, "episweep configuration"), 1);
}

TEST_F(Ranks, TheProgramItselfNeedsNoMpi) {
  EXPECT_THAT(Process({"ldd", EPISWEEP_PROGRAM}, dir.path()).wait().out,
              AllOf(HasSubstr("libtbb"), Not(HasSubstr("libmpi"))));
}

}  // namespace
}  // namespace episweep::test
