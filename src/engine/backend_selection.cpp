#include "engine/backend_selection.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>

#include <algorithm>
#include <limits>

#include "cpu/cpu_backend.hpp"
#include "cuda/cuda_backend.hpp"
#include "engine/estimate.hpp"
#include "engine/limits.hpp"
#include "engine/threads.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

constexpr double kGpuStartupSeconds = 1;
// Timing another screen could not save more than it costs.
constexpr double kNegligibleSeconds = 0.2;
constexpr double kNegligibleWork = 1e10;  // combinations x subjects

// Estimates a job's time on each backend from its first variables, which are quick to set up.
class JobTimer {
 public:
  JobTimer(const Problem& problem, const Config& config, int thread_count)
      : problem_(problem), config_(config), thread_count_(thread_count) {
    const int variable_count = std::clamp((1 << 30) / problem.study().subjects, 256, 1 << 15);
    if (variable_count < problem.size()) {
      sample_.emplace(problem.variables().first(variable_count), problem.risk(), problem.folds(),
                      problem.study().em_iterations);
    }
  }

  // On the CPU if there is no `screen`.
  double estimate_order_seconds(int order, std::optional<GpuScreen> screen) const {
    const Problem& sample = sample_ ? *sample_ : problem_;
    return with_threads(std::min(thread_count_, threads_that_fit(problem_, order)), [&] {
      const auto make_backend = [&] {
        return screen ? make_cuda_backend(sample, order, config_.prune, *screen)
                      : make_cpu_backend(sample, order, config_.prune);
      };
      const auto combination_count =
          static_cast<double>(problem_.combinations(order).value()) / config_.shard.count;
      const double sweep_seconds = estimate_seconds(sample, order, config_.top, *make_backend(),
                                                    {std::max(combination_count, 1.0), 0.01});
      // Timed on a second backend, because the first also loads kernels.
      const spdlog::stopwatch clock;
      make_backend();
      const double setup_seconds = clock.elapsed().count() * problem_.size() / sample.size();
      return (setup_seconds + sweep_seconds) * (1 + config_.permutations);
    });
  }

 private:
  const Problem& problem_;
  const Config& config_;
  int thread_count_;
  std::optional<Problem> sample_;
};

// Returns the fastest screen, with its estimate.
std::pair<GpuScreen, double> select_screen(const JobTimer& timer, std::span<const GpuScreen> screens,
                                           int order) {
  std::pair best(screens.front(), std::numeric_limits<double>::infinity());
  for (const GpuScreen screen : screens) {
    const double seconds = timer.estimate_order_seconds(order, screen);
    spdlog::debug("Order {} would take {:.3g} s with the {} screen", order, seconds, get_spec(screen).name);
    if (seconds < best.second) best = {screen, seconds};
    if (best.second < kNegligibleSeconds) break;
  }
  return best;
}

std::map<int, GpuScreen> try_gpu(const Problem& problem, const Config& config, int thread_count) {
  const bool is_required = config.backend == BackendChoice::cuda;
  std::optional<JobTimer> timer;
  double cpu_seconds = 0;
  if (!is_required && has_gpu_driver()) {
    timer.emplace(problem, config, thread_count);
    for (const int order : config.orders) cpu_seconds += timer->estimate_order_seconds(order, std::nullopt);
    if (cpu_seconds < kGpuStartupSeconds) {
      spdlog::info("The CPU needs about {:.1g} s, which is less than starting a GPU takes", cpu_seconds);
      return {};
    }
  }
  const GpuStatus gpu = find_gpu();
  if (!gpu.usable && is_required) {
    throw InputError(fmt::format(
        "`backend` is cuda, but there is no usable GPU: {}. Set `backend` to auto or cpu.", gpu.description));
  }
  if (!gpu.usable) {
    spdlog::info("No usable GPU: {}", gpu.description);
    return {};
  }

  if (!timer) timer.emplace(problem, config, thread_count);
  std::map<int, GpuScreen> screens;
  double gpu_seconds = 0;
  for (const int order : config.orders) {
    const std::vector<GpuScreen> candidates = list_gpu_screens(problem, order);
    const double work = static_cast<double>(problem.combinations(order).value()) * problem.study().subjects *
                        (1 + config.permutations);
    const bool needs_timing = !is_required || (candidates.size() > 1 && work > kNegligibleWork);
    const auto [screen, seconds] =
        needs_timing ? select_screen(*timer, candidates, order) : std::pair(candidates.front(), 0.0);
    screens[order] = screen;
    gpu_seconds += seconds;
  }
  if (!is_required && gpu_seconds > cpu_seconds) {
    spdlog::info("The CPU needs about {:.2g} s, and the GPU ({}) {:.2g} s", cpu_seconds, gpu.description,
                 gpu_seconds);
    return {};
  }
  spdlog::info("Backend: cuda ({})", gpu.description);
  return screens;
}

}  // namespace

std::map<int, GpuScreen> select_gpu_screens(const Problem& problem, const Config& config, int thread_count) {
  std::map<int, GpuScreen> screens;
  if (config.backend != BackendChoice::cpu) screens = try_gpu(problem, config, thread_count);
  if (screens.empty())
    spdlog::info("Backend: cpu ({}, {} thread{})", simd_target_name(), thread_count,
                 thread_count == 1 ? "" : "s");
  return screens;
}

}  // namespace episweep
