#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <new>
#include <optional>
#include <system_error>

#include "app/assist.hpp"
#include "app/build_info.hpp"
#include "app/merge.hpp"
#include "app/plan.hpp"
#include "app/progress.hpp"
#include "app/run.hpp"
#include "config/command_line.hpp"
#include "config/run_keys.hpp"
#include "config/schema.hpp"
#include "episweep/error.hpp"
#include "mpi/crew.hpp"
#include "mpi/launch.hpp"
#include "output/log.hpp"
#include "output/output_directory.hpp"
#include "output/summary.hpp"
#include "predict/predict.hpp"
#include "simulate/simulate.hpp"
#include "study/carry_out.hpp"

namespace episweep {
namespace {

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

void print(std::string_view text) {
  fmt::print("{}", text);
  if (std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "Cannot write to standard output");
  }
}

Config rank_config(const Settings& settings, const Launch& launch) {
  Config config = make_config(settings);
  if (config.threads == 0) config.threads = launch.threads;
  return config;
}

void run_command(const Config& config, const std::filesystem::path& config_file, Crew* crew) {
  protect_input(config_file, config.out);
  if (const auto results = run_job(config, {.owns_signals = true, .skips_finished_job = true, .crew = crew}))
    print(summary(*results));
}

void merge_command(const Settings& settings, const std::filesystem::path& /*config_file*/) {
  const Items& directories = *settings.at(kOperands).items;
  print(summary(merge({directories.begin(), directories.end()}, settings)));
}

void predict_command(const Settings& settings, const std::filesystem::path& /*config_file*/) {
  print(predict(settings.at(kOperands).items->front(), settings));
}

void plan_command(const Settings& settings, const std::filesystem::path& /*config_file*/) {
  print(plan(Job(JobInputs(make_config(settings)))));
}

void simulate_command(const Settings& settings, const std::filesystem::path& /*config_file*/) {
  simulate(make_scenario(settings));
}

void study_command(const Settings& settings, const std::filesystem::path& /*config_file*/) {
  Progress progress(isatty(STDERR_FILENO) != 0 ? stderr : nullptr, "Data sets");
  const spdlog::stopwatch clock;
  print(study::carry_out(study::read_design(settings.at(kOperands).items->front(), settings),
                         [&](double fraction) { progress.update(0, fraction, clock.elapsed()); }));
}

void carry_out(const Items& arguments, const Launch& launch, Crew* crew) {
  Config default_config;
  Scenario default_scenario;
  PredictRequest default_request;
  study::Options default_options;
  const Keys search_keys = run_keys(default_config);
  const std::array commands = {
      Command{"run", "Search every combination of variants", search_keys,
              [&](const Settings& settings, const auto& file) {
                const Config config = rank_config(settings, launch);
                if (!config.shard.named) require_first_slurm_task(launch);
                run_command(config, file, crew);
              }},
      Command{"plan", "Show what a run would keep, and its memory and time", search_keys, plan_command},
      Command{"merge", "Write the results of a job from its shards", merge_keys(default_config),
              merge_command, "SHARD_DIR..."},
      Command{"predict", "Apply a reported model to another cohort", predict_keys(default_request),
              predict_command, "RESULTS_DIR"},
      Command{"simulate", "Write genotypes and a trait from a penetrance table",
              scenario_keys(default_scenario), simulate_command},
      Command{"study", "Measure the power of methods on simulated data", study::option_keys(default_options),
              [&](const Settings& settings, const auto& file) {
                require_first_slurm_task(launch);
                study_command(settings, file);
              },
              "DESIGN.json"},
      Command{"schema",
              "Print the JSON Schema of a run's configuration",
              {},
              [&](const auto&...) { print(json_schema(search_keys)); }},
  };
  dispatch(arguments, commands, version_text());
}

// Any command but `run` is rank 0's alone.
void assist_with(const Items& arguments, const Launch& launch) {
  spdlog::set_level(spdlog::level::off);
  assist(*launch.network, [&] {
    Config config;
    const auto configure = [&](const Settings& settings, const auto&) {
      config = rank_config(settings, launch);
    };
    dispatch(arguments, std::array{Command{"run", "", run_keys(config), configure}}, version_text());
    return config;
  });
}

int run_program(const Items& arguments) {
  // These end after an error has been logged, because they wait for the other ranks.
  Launch launch;
  std::optional<Crew> crew;
  try {
    launch = join_launch();
    if (launch.network && launch.network->rank() > 0) {
      assist_with(arguments, launch);
    } else {
      carry_out(arguments, launch, launch.network ? &crew.emplace(*launch.network) : nullptr);
    }
    return 0;
  } catch (const InputError& error) {
    spdlog::error("{}", error.what());
    return kBadInput;
  } catch (const std::bad_alloc&) {
    spdlog::error("Out of memory. Use fewer subjects or variants, or a machine with more memory.");
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
  }
  return kFailure;
}

}  // namespace
}  // namespace episweep

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file sizes is reported like a full disk
  episweep::log_to_stderr();
  return episweep::run_program({argv + 1, argv + argc});
}
