#include "engine/engine.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>
#include <sys/resource.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "cpu/cpu_backend.hpp"
#include "cuda/cuda_backend.hpp"
#include "engine/backend_selection.hpp"
#include "engine/conclusion.hpp"
#include "engine/estimate.hpp"
#include "engine/limits.hpp"
#include "engine/self_check.hpp"
#include "engine/threads.hpp"

namespace episweep {

Engine::Engine(const Problem& problem, const Config& config)
    : problem_(problem), config_(config), threads_(thread_count(config)) {
  for (const int order : config.orders) check_order(problem, order);
  gpu_screens_ = select_gpu_screens(problem, config, threads_);
  pace_.emplace(problem, config, gpu_screens_.empty() ? threads_ : 1);
}

std::unique_ptr<Backend> Engine::make_backend(const Problem& problem, int order) const {
  if (gpu_screens_.empty()) return make_cpu_backend(problem, order, config_.prune);
  return make_cuda_backend(problem, order, config_.prune, gpu_screens_.at(order));
}

TaskResult Engine::run(const Task& task) {
  if (task.whole_permutations.empty()) return {task.id, sweep(task), {}};
  backend_.reset();
  sweep_ = {-1, -1};
  const spdlog::stopwatch clock;
  TaskResult result{task.id, std::nullopt, permute(task.whole_permutations)};
  pace_->record(task, clock.elapsed().count());
  return result;
}

Leaderboard Engine::sweep(const Task& task) {
  const int order = config_.orders[task.order_index];
  Leaderboard leaderboard(problem_.study().splits(), top_of_search(task.search, config_));
  leaderboard.raise_cutoffs(task.cutoffs);
  double seconds = 0;
  with_threads(std::min(threads_, threads_that_fit(problem_, order)), [&] {
    const auto [last_search, last_order_index] = std::exchange(sweep_, {task.search, task.order_index});
    if (task.search != last_search || task.order_index != last_order_index) {
      backend_.reset();
      if (task.search != last_search && task.search != kObserved)
        permutation_.emplace(problem_, config_, task.search);
      const Problem& problem = task.search == kObserved ? problem_ : permutation_->problem();
      backend_ = make_backend(problem, order);
      if (!gpu_screens_.empty() && !pace_->has_timed(task.order_index)) {
        check_against_cpu(problem, order, *backend_);
        spdlog::info("Order {} agrees with the CPU on a sample, and runs on {}", order,
                     fmt::join(backend_->devices(), ", "));
      }
    }
    const spdlog::stopwatch clock;
    backend_->sweep(task.tiles, leaderboard);
    seconds = clock.elapsed().count() + 1e-9;
  });

  pace_->record(task, seconds);
  return leaderboard;
}

std::map<int, PermutationOutcome> Engine::permute(const std::vector<int>& permutations) const {
  std::map<int, PermutationOutcome> outcomes;
  for (const int search : permutations) outcomes[search];
  const auto search_alone = [&](int search) {
    const Permutation permutation(problem_, config_, search);
    for (const int order : config_.orders) {
      std::vector<Tile> tiles;
      for (TileCursor cursor = permutation.problem().tiles(order); const auto tile = cursor.next();)
        tiles.push_back(*tile);
      Leaderboard leaderboard(problem_.study().splits(), top_of_search(search, config_));
      make_backend(permutation.problem(), order)->sweep(tiles, leaderboard);
      add_to_outcome(permutation.problem(), order, leaderboard, outcomes.at(search));
    }
  };
  with_threads(pace_->permutations_side_by_side(), [&] {
    tbb::parallel_for(std::size_t{0}, permutations.size(), [&](std::size_t i) {
      tbb::task_arena(1).execute([&] { search_alone(permutations[i]); });
    });
  });
  return outcomes;
}

Estimate Engine::estimate() const {
  Estimate estimate;
  for (const int order : config_.orders) {
    with_threads(std::min(threads_, threads_that_fit(problem_, order)), [&] {
      const spdlog::stopwatch clock;
      const auto backend = make_backend(problem_, order);
      const double setup = clock.elapsed().count();
      const std::uint64_t count = problem_.combinations(order).value();
      const SamplingOptions options{static_cast<double>(count), 0.04};
      estimate.orders.push_back(
          {order, count, setup + estimate_seconds(problem_, order, config_.top, *backend, options)});
    });
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  estimate.peak_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
  return estimate;
}

}  // namespace episweep
