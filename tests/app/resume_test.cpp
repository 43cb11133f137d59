#include <random>

#include "app/long_job.hpp"
#include "episweep/episweep.hpp"

namespace episweep::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using Resume = LongJob;

TEST_F(Resume, FiftyRunsKilledAtRandomMomentsGiveTheUninterruptedResult) {
  const Arguments saving = job + Arguments{"--checkpoint-seconds=0"};
  const auto begin = std::chrono::steady_clock::now();
  succeed(saving);
  const std::chrono::duration<double> run_time = std::chrono::steady_clock::now() - begin;

  std::mt19937 random(7);
  int resumed = 0;
  for (int round = 0; round < 50; ++round) {
    fs::remove_all(dir / "episweep-out");
    Process process = start(saving);
    // Half of the moments count from the first saved work, so that some hit the search at any speed.
    if (round % 2 == 0) await_saved_work(process);
    std::this_thread::sleep_for(run_time * std::pow(std::uniform_real_distribution()(random), 2 - round % 2));
    process.signal(SIGKILL);
    process.wait();

    const bool has_work = has_saved_work();
    const Outcome outcome = succeed(job + Arguments{"--threads", std::to_string(1 + round % 3)});
    if (has_work) {
      EXPECT_THAT(outcome.err, HasSubstr("Resuming"));
      ++resumed;
    }
    ASSERT_EQ(findings("episweep-out"), findings("whole")) << "round " << round;
    ASSERT_FALSE(fs::exists(checkpoint));
  }
  EXPECT_GT(resumed, 0);
  RecordProperty("resumed", resumed);
}

TEST_F(Resume, ASignalSavesTheWorkAndSaysHowToGoOn) {
  for (const int signal : {SIGTERM, SIGINT}) {
    const Outcome stopped = interrupt(job, signal);
    EXPECT_EQ(stopped.status, 1);
    EXPECT_THAT(stopped.err, HasSubstr("Run the same command to resume"));
    fs::rename(dir / "episweep-out", dir / "moved");
    EXPECT_THAT(succeed(job + Arguments{"--out=moved", "--prune=false", "--force"}).err,
                HasSubstr("Resuming"));
    EXPECT_EQ(findings("moved"), findings("whole"));
    fs::remove_all(dir / "moved");
  }
}

TEST_F(Resume, ASignalSavesEvenIfNoCheckpointIsDue) {
  // The first checkpoint holds no work, and a signal may come before the first task.
  for (int attempt = 0; !has_saved_work(); ++attempt) {
    ASSERT_LT(attempt, 100);
    fs::remove_all(dir / "episweep-out");
    Process process = start(endless + Arguments{"--checkpoint-seconds=86400"});
    while (!fs::exists(checkpoint) && !process.has_ended())
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    process.signal(SIGTERM);
    ASSERT_EQ(process.wait().status, 1);
  }
}

TEST_F(Resume, TheStoredWorkAndRiskScoresAreUsed) {
  interrupt(job);
  change_stored("episweep-out/checkpoint.bin", [](Checkpoint& work) {
    tamper_with_risk(work);
    work.state.outcomes[7] = {{99, 99, 99}, {99, 99, 99}};
  });
  succeed(job);
  EXPECT_EQ(results()["null_model"]["log_likelihood"], -1);
  EXPECT_NE(results()["orders"][0]["best"]["train"], results("whole")["orders"][0]["best"]["train"]);
  EXPECT_EQ(results()["permuted_cv_test"].back(), 99);
}

TEST_F(Resume, ChangedSettingsOrInputsAreRefusedByName) {
  interrupt(job);
  const std::string stored = read_file(checkpoint);
  expect_refusal(job + Arguments{"--seed=2", "--repeats=3"},
                 {"checkpoint.bin", "`seed` (1, not 2)", "`repeats` (1, not 3)"});
  expect_refusal(job + Arguments{"--shard=1/2"}, {"`shard` (unset, not 1/2)"});
  std::string calls = read_file(dir / "data.bed");
  std::reverse(calls.begin() + 3, calls.begin() + 53);
  dir.write("data.bed", calls);
  expect_refusal(job, {"the genotypes read from `bfile` data", "--force"});
  simulate_study({"--error-scale=3"});
  expect_refusal(job, {"the trait", "`pheno` data.pheno"});
  EXPECT_EQ(read_file(checkpoint), stored);
  EXPECT_THAT(succeed(job + Arguments{"--force"}).err,
              AllOf(Not(HasSubstr("Resuming")), HasSubstr("kept as episweep-out/checkpoint.bin.replaced")));
  EXPECT_EQ(read_file(dir / "episweep-out/checkpoint.bin.replaced"), stored);
}

TEST_F(Resume, ARunForcedOverAnotherJobResumesWithoutForce) {
  interrupt(job);
  succeed(study + Arguments{"--out=other", "--seed=2"});
  succeed(study + Arguments{"--out=other-shard", "--shard=1/2"});
  for (const std::string out : {"other", "other-shard"}) {
    fs::copy(checkpoint, dir / out);
    EXPECT_THAT(succeed(job + Arguments{"--out", out}).err, HasSubstr("Resuming"));
    EXPECT_EQ(results(out)["orders"], results("whole")["orders"]);
  }
  EXPECT_TRUE(fs::exists(dir / "other-shard/shard.bin.replaced"));
}

TEST_F(Resume, ASignalAfterTheSearchEndsTheRun) {
  // Testing 200 models of order 4 takes far longer than finding them.
  Process process = start({"run", "--bfile=data", "--pheno=data.pheno", "--time=time", "--event=event",
                           "--orders=4", "--top=200", "--threads=1"});
  const fs::path log = dir / "episweep-out/run.log.partial";
  while (!process.has_ended() && !read_file(log).contains("Search done")) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  process.signal(SIGTERM);
  EXPECT_EQ(process.wait().status, -1);
  EXPECT_TRUE(fs::exists(checkpoint));
}

TEST_F(Resume, ADirectoryInUseIsRefusedEvenWithForce) {
  Process first = start(endless + Arguments{"--checkpoint-seconds=0"});
  ASSERT_TRUE(await_saved_work(first));
  expect_refusal(endless, {"episweep-out is in use"});
  expect_refusal(job + Arguments{"--force"}, {"episweep-out is in use"});
  EXPECT_FALSE(first.has_ended());
}

TEST_F(Resume, ADamagedCheckpointHarmsNoResult) {
  dir.write("whole/checkpoint.bin", "");
  const std::string before = read_file(dir / "whole/results.json");
  expect_refusal(job + Arguments{"--out=whole"}, {"checkpoint.bin is damaged", "--force"});
  EXPECT_EQ(read_file(dir / "whole/results.json"), before);
  succeed(job + Arguments{"--out=whole", "--force"});
  EXPECT_FALSE(fs::exists(dir / "whole/checkpoint.bin"));
}

TEST_F(Resume, AFullDiskHarmsNeitherCheckpointNorResults) {
  interrupt(job);
  const std::string stored = read_file(checkpoint);
  const std::string before = read_file(dir / "whole/results.json");
  launcher = {"sh", "-c", R"(ulimit -f 4 && exec "$0" "$@")"};
  for (const Arguments& flags : {Arguments{}, Arguments{"--out=whole", "--seed=2", "--force"}}) {
    const Outcome outcome = episweep(job + flags);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("checkpoint.bin: File too large"), HasSubstr("Make room")));
  }
  EXPECT_EQ(read_file(checkpoint), stored);
  EXPECT_EQ(read_file(dir / "whole/results.json"), before);
  launcher = {};
  succeed(job);
  EXPECT_EQ(findings("episweep-out"), findings("whole"));
}

TEST_F(Resume, TheLibraryLeavesSignalsToItsHost) {
  Config config;
  config.bfile = {dir / "data"};
  config.pheno = dir / "data.pheno";
  config.trait = "event";
  config.permutations = 50;
  config.out = dir / "library";
  const auto host_handler = +[](int) {};
  const auto original = std::signal(SIGTERM, host_handler);
  std::jthread watcher([&](const std::stop_token& stop) {
    for (struct sigaction action{}; !stop.stop_requested();
         std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      sigaction(SIGTERM, nullptr, &action);
      EXPECT_EQ(action.sa_handler, host_handler);
    }
  });
  EXPECT_EQ(run(config).samples, 200);
  watcher = {};
  std::signal(SIGTERM, original);
}

}  // namespace
}  // namespace episweep::test
