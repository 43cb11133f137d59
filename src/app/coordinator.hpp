#pragma once

#include <chrono>
#include <mutex>

#include "app/job.hpp"
#include "app/progress.hpp"
#include "output/output_directory.hpp"
#include "schedule/schedule.hpp"

namespace episweep {

// Hands out a job's tasks, shows the progress and keeps the checkpoint.
class Coordinator {
 public:
  // Saves at once, so that an `out` without room fails before the search.
  Coordinator(const Job& job, JobState state, const OutputDirectory& out);

  // Any thread may call it. After a stop signal it saves and throws.
  std::optional<Task> exchange(const WorkRequest& request);

  // After the search, so that a run that is killed while it writes the results does not search again.
  void save_last_work();
  // If a stop signal has come, saves and throws.
  void stop_if_signalled();

  Checkpoint checkpoint() const { return {job_.identity(), job_.risk, schedule_.state()}; }

 private:
  using Clock = std::chrono::steady_clock;

  void save();

  const Job& job_;
  const OutputDirectory& out_;
  std::mutex mutex_;
  Schedule schedule_;
  Progress progress_;
  Clock::time_point saved_;
};

}  // namespace episweep
