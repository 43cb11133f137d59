#include "app/coordinator.hpp"

#include <unistd.h>

#include <stdexcept>

#include "app/stop_signals.hpp"

namespace episweep {

Coordinator::Coordinator(const Job& job, JobState state, const OutputDirectory& out)
    : job_(job),
      out_(out),
      schedule_(job.problem, job.config, std::move(state)),
      progress_(isatty(STDERR_FILENO) != 0 ? stderr : nullptr) {
  save();
}

std::optional<Task> Coordinator::exchange(const WorkRequest& request) {
  const std::scoped_lock lock(mutex_);
  if (request.result) {
    const Stage stage = schedule_.complete(*request.result);
    progress_.update(stage.order, stage.fraction, Clock::now().time_since_epoch());
    if (Clock::now() - saved_ >= Seconds(job_.config.checkpoint_seconds)) save();
  }
  stop_if_signalled();
  return schedule_.take(request.appetite);
}

void Coordinator::save_last_work() {
  constexpr Seconds kWorthSaving{1};
  if (Clock::now() - saved_ >= kWorthSaving) save();
}

void Coordinator::stop_if_signalled() {
  if (!StopSignals::received()) return;
  save();
  throw std::runtime_error(fmt::format(
      "Stopped by a signal, with a checkpoint of the work so far in {}. Run the same command to resume.",
      job_.config.out.string()));
}

void Coordinator::save() {
  out_.save(checkpoint());
  saved_ = Clock::now();
}

}  // namespace episweep
