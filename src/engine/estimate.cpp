#include "engine/estimate.hpp"

#include <spdlog/stopwatch.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

namespace episweep {
namespace {

// A GPU is fast only on many consecutive tiles, as a real sweep has.
std::vector<Tile> sample_tiles(const TileCursor& all_tiles, int count, bool is_for_gpu,
                               std::mt19937& random) {
  const int start_count = is_for_gpu ? std::min(count, 4) : count;
  std::vector<Tile> sample;
  while (std::ssize(sample) < count) {
    TileCursor cursor = all_tiles.seek_random_tile(random);
    for (int i = 0; i < count / start_count; ++i) {
      const std::optional<Tile> tile = cursor.next();
      if (!tile) break;
      sample.push_back(*tile);
    }
  }
  return sample;
}

// Times ever larger samples, since a combination may take nanoseconds or seconds. A sample never holds many
// more than `relevant` combinations.
double seconds_per_combination(const Problem& problem, int order, Backend& backend, const Leaderboard& start,
                               double relevant, double min_seconds) {
  const bool is_gpu = !backend.devices().empty();
  std::mt19937 random(1);
  int tiles = is_gpu ? 1 : tbb::this_task_arena::max_concurrency();
  for (int most = 1;; most = std::min(4 * most, kMaxTileRun * kMaxTileLanes)) {
    std::vector<Tile> sample = sample_tiles(problem.tiles(order), tiles, is_gpu, random);
    double combinations = 0;
    bool clipped = false;
    for (Tile& tile : sample) {
      const int lanes = tile.lane_end - tile.lane_begin;
      clipped = clipped || lanes * tile.run > most;
      tile.lane_end = tile.lane_begin + std::min(lanes, most);
      tile.run = std::clamp(most / lanes, 1, tile.run);
      combinations += static_cast<double>(tile.combinations());
    }
    const auto time_sweep = [&] {
      Leaderboard leaderboard = start;
      const spdlog::stopwatch clock;
      backend.sweep(sample, leaderboard);
      return clock.elapsed().count();
    };
    double seconds = time_sweep();
    // A GPU's first sweep of a new size also loads kernels and allocates memory.
    if (is_gpu && (most == 1 || seconds >= min_seconds || combinations >= relevant)) seconds = time_sweep();
    // Its time for one combination is latency, which must be a small part of the final sample's.
    if (is_gpu && most == 1) min_seconds = std::max(min_seconds, 4 * seconds);
    if (combinations > 0 && (seconds >= min_seconds || combinations >= relevant))
      return seconds / combinations;
    if (!clipped) tiles *= 2;
  }
}

}  // namespace

double estimate_seconds(const Problem& problem, int order, int top, Backend& backend,
                        const SamplingOptions& options) {
  const int splits = problem.study().splits();
  const double all = options.combination_count;
  const double available = std::min(all, static_cast<double>(problem.combinations(order).value()));
  // In random order, the i-th combination enters a list of k with a chance of k / i.
  const double places = std::min<double>(top + splits, all);
  const double contenders = places * (1 + std::log(all / places));

  Leaderboard unreachable(splits, top);
  unreachable.raise_cutoffs(std::vector<double>(splits + 1, 1e20));
  const Leaderboard open(splits, kMaxTop);
  return contenders * seconds_per_combination(problem, order, backend, open, std::min(contenders, 1000.0),
                                              options.min_seconds) +
         (all - contenders) *
             seconds_per_combination(problem, order, backend, unreachable, available, options.min_seconds);
}

}  // namespace episweep
