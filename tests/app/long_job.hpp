#pragma once

#include <csignal>
#include <functional>
#include <thread>

#include "app/program.hpp"
#include "store/checkpoint_file.hpp"

namespace episweep::test {

// A job of several tasks, with a null model, missing calls and permutations. "whole" holds its results.
class LongJob : public Program {
 protected:
  void SetUp() override {
    simulate_study();
    succeed(job + Arguments{"--out=whole"});
  }

  void simulate_study(const Arguments& flags = {}) const {
    succeed(Arguments{"simulate", "--cases=100", "--controls=100", "--variants=24", "--missing-rate=0.02",
                      "--trait=survival", "--censoring=0.2", "--covariate-effect=1", "--out=data",
                      "--force"} +
            flags);
  }

  // Whether the checkpoint came to hold some work before the process ended.
  bool await_saved_work(Process& process) const {
    for (; !process.has_ended(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      if (has_saved_work()) return true;
    }
    return false;
  }

  bool has_saved_work() const {
    try {
      return read_checkpoint(checkpoint).state != JobState();
    } catch (const std::runtime_error&) {
      return false;
    }
  }

  // Leaves "episweep-out" in mid-search. It starts again whenever the run ends before `stop` takes effect.
  Outcome interrupt(const Arguments& arguments, const std::function<void(Process&)>& stop) const {
    while (true) {
      std::filesystem::remove_all(dir / "episweep-out");
      Process process = start(arguments + Arguments{"--checkpoint-seconds=0"});
      const bool caught = await_saved_work(process);
      if (caught) stop(process);
      const Outcome outcome = process.wait();
      if (caught
              ? std::filesystem::exists(checkpoint) && !std::filesystem::exists(dir / "episweep-out/run.log")
              : outcome.status != 0) {
        return outcome;
      }
    }
  }

  Outcome interrupt(const Arguments& arguments, int signal = SIGTERM) const {
    while (true) {
      const Outcome outcome = interrupt(arguments, [&](Process& process) { process.signal(signal); });
      // After the search, any signal kills.
      if (outcome.status != -1 || signal == SIGKILL) return outcome;
    }
  }

  // Stands in for a machine that rounds the null model differently, only more so.
  static void tamper_with_risk(Checkpoint& work) {
    work.risk.null_model->log_likelihood = -1;
    std::ranges::reverse(work.risk.scores.values);
    std::ranges::reverse(work.risk.scores.squares);
    std::ranges::reverse(work.risk.scores.positive);
  }

  void change_stored(const std::string& file, const std::function<void(Checkpoint&)>& change) const {
    Checkpoint work = read_checkpoint(dir / file);
    change(work);
    dir.write(file, checkpoint_bytes(work));
  }

  const Arguments study = {"run",           "--bfile=data",   "--pheno=data.pheno", "--time=time",
                           "--event=event", "--covariates=z", "--orders=1,2,3",     "--folds=5",
                           "--top=4"};
  const Arguments job = study + Arguments{"--permutations=7"};
  const Arguments endless = study + Arguments{"--permutations=100000", "--prune=false"};
  const std::filesystem::path checkpoint = dir / "episweep-out/checkpoint.bin";
};

}  // namespace episweep::test
