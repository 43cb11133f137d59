#include "app/assist.hpp"

#include "app/job.hpp"
#include "app/stop_signals.hpp"
#include "episweep/error.hpp"
#include "mpi/work_loop.hpp"

namespace episweep {
namespace {

// Nothing once rank 0 has dismissed this one.
template <typename Answer>
std::optional<Answer> ask(Network& network, const RankMessage& message) {
  network.send(0, encode(message));
  const std::string bytes = network.receive({})->bytes;
  return bytes.empty() ? std::nullopt : std::optional(decode<Answer>(bytes));
}

void work_for_rank_zero(Network& network, const Config& config) {
  JobInputs inputs = read_job_inputs(config);
  std::optional<RiskModel> risk = ask<RiskModel>(network, inputs.identity());
  if (!risk) return;
  const Job job(std::move(inputs), std::move(risk));
  Engine engine(job.problem, job.config);
  // The launcher would answer this rank's death by killing rank 0 before it has saved.
  const StopSignals signals;
  work(engine, [&](const WorkRequest& request) { return ask<Task>(network, request); });
}

}  // namespace

void assist(Network& network, const std::function<Config()>& configure) {
  try {
    work_for_rank_zero(network, configure());
  } catch (const std::exception& error) {
    ask<Task>(network, RankFailure{error.what(), dynamic_cast<const InputError*>(&error) != nullptr});
  }
}

}  // namespace episweep
