#include "engine/pace.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "engine/limits.hpp"

namespace episweep {
namespace {

// Long enough that threads seldom wait at a task's end, and short enough for a lively progress bar.
constexpr double kTaskSeconds = 0.25;
// A permutation gets one thread to itself if that takes less than this, and then several run side by side.
constexpr double kWholePermutationSeconds = 2;
constexpr double kTooShortToShare = 0.05;

// The size of the next task, after one of `done` units took `seconds`.
double next_size(double wanted, double done, double seconds) {
  return std::clamp(done * kTaskSeconds / seconds, 1.0, std::max(wanted, 8 * done));
}

}  // namespace

Pace::Pace(const Problem& problem, const Config& config, int threads)
    : problem_(problem),
      config_(config),
      sweep_seconds_(config.orders.size(), std::numeric_limits<double>::infinity()) {
  appetite_.threads = threads;
  for (const int order : config.orders) {
    // The first task takes about a second even if every combination needs the exact scorer.
    const std::uint64_t cost = problem.study().subjects + 100 * problem.max_cells(order);
    appetite_.combinations.push_back(1 + 100'000'000 / (cost * problem.study().repeats));
  }
}

void Pace::record(const Task& task, double seconds) {
  if (task.whole_permutations.empty()) {
    record_tiles(task, seconds);
    return;
  }
  const double next =
      next_size(appetite_.whole_permutations, static_cast<double>(task.whole_permutations.size()), seconds);
  const int side_by_side = permutations_side_by_side();
  appetite_.whole_permutations = (static_cast<int>(next) + side_by_side - 1) / side_by_side * side_by_side;
}

void Pace::record_tiles(const Task& task, double seconds) {
  const int order = config_.orders[task.order_index];
  double done = 0;
  for (const Tile& tile : task.tiles) done += static_cast<double>(tile.combinations());
  if (done == 0) return;
  std::uint64_t& wanted = appetite_.combinations[task.order_index];
  wanted = static_cast<std::uint64_t>(next_size(static_cast<double>(wanted), done, seconds));
  sweep_seconds_[task.order_index] =
      seconds / done * static_cast<double>(problem_.combinations(order).value());
  const double search_seconds = std::reduce(sweep_seconds_.begin(), sweep_seconds_.end());
  const int side_by_side = permutations_side_by_side();
  const bool is_small = search_seconds * appetite_.threads < kWholePermutationSeconds &&
                        (side_by_side == appetite_.threads || search_seconds < kTooShortToShare);
  appetite_.whole_permutations = is_small ? side_by_side : 0;
}

// Each one has its own copies of the genotypes, its own sorted subjects and its own tables.
int Pace::permutations_side_by_side() const {
  constexpr double kBytesOfAllThreads = 150e6;
  const Study& study = problem_.study();
  const int order = config_.orders.back();
  const double copies = 1.5 * (problem_.size() + 256) * study.subjects;
  const double sorted =
      study.repeats * (130.0 * study.subjects + 1000 * std::pow(3, order - 1) * study.folds);
  const auto fitting = std::min<std::int64_t>(
      static_cast<std::int64_t>(kBytesOfAllThreads / (copies + sorted)), threads_that_fit(problem_, order));
  return static_cast<int>(std::clamp<std::int64_t>(fitting, 1, appetite_.threads));
}

}  // namespace episweep
