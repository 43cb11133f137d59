#include "app/run.hpp"

#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>

#include "app/coordinator.hpp"
#include "app/finish.hpp"
#include "app/plan.hpp"
#include "app/stop_signals.hpp"
#include "episweep/episweep.hpp"
#include "mpi/crew.hpp"
#include "store/checkpoint_file.hpp"

namespace episweep {
namespace {

Checkpoint search(const Job& job, Engine& engine, JobState state, const OutputDirectory& out,
                  const RunContext& context) {
  std::optional<StopSignals> signals;
  if (context.owns_signals) signals.emplace();
  Coordinator coordinator(job, std::move(state), out);
  const TaskExchange exchange = std::bind_front(&Coordinator::exchange, &coordinator);
  if (context.crew != nullptr) {
    context.crew->work_with(engine, {job.identity(), job.risk}, exchange);
  } else {
    work(engine, exchange);
  }
  coordinator.save_last_work();
  signals.reset();
  coordinator.stop_if_signalled();
  Checkpoint done = coordinator.checkpoint();
  done.finished = true;
  return done;
}

}  // namespace

std::optional<Results> run_job(const Config& config, const RunContext& context) {
  LogRecorder log;
  const spdlog::stopwatch clock;

  JobInputs inputs = read_job_inputs(config);
  OutputDirectory out(inputs.identity(), log);
  if (context.skips_finished_job && out.is_finished()) {
    spdlog::info("{} already holds the results of this job; --force repeats the search", config.out.string());
    return std::nullopt;
  }
  std::optional<Checkpoint> earlier = out.take_earlier_work();
  const Job job(std::move(inputs), earlier ? std::optional(std::move(earlier->risk)) : std::nullopt);
  Engine engine(job.problem, job.config);
  for (const int order : job.config.orders) {
    spdlog::info("Order {}: {} combinations", order, job.problem.combinations(order).value());
  }
  if (earlier) {
    spdlog::info("Resuming from the checkpoint in {}", config.out.string());
  } else if (context.crew == nullptr) {
    warn_if_long(job, engine);
  }

  out.back_up_other_jobs();
  const Checkpoint done = search(job, engine, earlier ? std::move(earlier->state) : JobState(), out, context);
  spdlog::info("Search done after {:.2f} s", clock.elapsed().count());

  std::vector<OutputFile> files;
  if (config.shard != Shard()) files.push_back({kShardFile, checkpoint_bytes(done)});
  if (config.shard.count == 1) return finish(job, done.state, out, std::move(files));
  spdlog::info("Writing shard {}/{} to {}; `episweep merge` makes the results from all of them",
               config.shard.index, config.shard.count, config.out.string());
  out.publish(files);
  return std::nullopt;
}

Results run(const Config& config) {
  if (config.shard.count > 1) {
    throw InputError(
        "One of several shards has no results to return. Run it with the program, or remove `shard`.");
  }
  return run_job(config, {}).value();
}

}  // namespace episweep
