#include "cpu/cpu_backend.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <mutex>
#include <optional>

#include "cpu/exact_scorer.hpp"
#include "cpu/tile_screen.hpp"
#include "screen/cutoffs.hpp"

namespace episweep {
namespace {

// Most of so few would pass a screen anyway.
constexpr std::uint64_t kFewCombinations = 64;

class CpuBackend final : public Backend {
 public:
  CpuBackend(const Problem& problem, int order, bool prune, Counting counting)
      : problem_(problem), prune_(prune), max_cells_(problem.max_cells(order)) {
    const bool repays_setup = counting != Counting::cheaper || problem.combinations(order) > kFewCombinations;
    if (prune && order > 1 && repays_setup) screen_.emplace(problem, order, counting);
  }

  // Threads take tiles strictly in turn: the first ones hold the commonest variables, whose high scores raise
  // the cutoffs early.
  void sweep(std::span<const Tile> tiles, Leaderboard& leaderboard) override {
    std::atomic<std::size_t> next = 0;
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), [&](int) {
      for (std::size_t i = next++; i < tiles.size(); i = next++) {
        std::optional<Worker>& worker = workers_.local();
        if (!worker) worker.emplace(*this);
        search(tiles[i], *worker, leaderboard);
      }
    });
  }

  std::uint64_t candidates() const override {
    std::uint64_t count = 0;
    for (const std::optional<Worker>& worker : workers_) count += worker ? worker->candidates : 0;
    return count;
  }

 private:
  struct Worker {
    explicit Worker(const CpuBackend& backend)
        : scorer(backend.problem_, backend.max_cells_),
          cutoffs(backend.problem_.study().rows(), Leaderboard::Entry{}.score),
          lowered_cutoffs(cutoffs.size()) {
      if (backend.screen_) screen.emplace(*backend.screen_, tbb::this_task_arena::max_concurrency());
    }

    ExactScorer scorer;
    std::optional<TileScreen> screen;
    std::vector<double> cutoffs;
    std::vector<float> lowered_cutoffs;
    std::uint64_t candidates = 0;
  };

  void search(const Tile& tile, Worker& worker, Leaderboard& leaderboard) {
    const auto read_cutoffs = [&] {
      if (!prune_) return;
      const std::scoped_lock lock(leaderboard_mutex_);
      worker.cutoffs = leaderboard.cutoffs();
      screen_cutoffs(worker.cutoffs, worker.lowered_cutoffs);
    };
    const auto score = [&](int step, int lane) {
      const Combination combination = combination_at(tile, step, lane, problem_.variable_at().data());
      ++worker.candidates;
      if (!worker.scorer.contends(combination, worker.cutoffs)) return;
      {
        const std::scoped_lock lock(leaderboard_mutex_);
        leaderboard.offer(combination, worker.scorer.training_scores());
      }
      read_cutoffs();
    };
    read_cutoffs();
    if (worker.screen) {
      worker.screen->screen(tile, worker.lowered_cutoffs.data(), score);
      return;
    }
    for (int step = 0; step < tile.run; ++step) {
      for (int lane = tile.lane_begin; lane < tile.lane_end_at(step); ++lane) score(step, lane);
    }
  }

  const Problem& problem_;
  bool prune_;
  std::size_t max_cells_;
  std::optional<SharedScreen> screen_;
  tbb::enumerable_thread_specific<std::optional<Worker>> workers_;
  std::mutex leaderboard_mutex_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const Problem& problem, int order, bool prune) {
  return make_cpu_backend_counting(problem, order, prune, Counting::cheaper);
}

std::unique_ptr<Backend> make_cpu_backend_counting(const Problem& problem, int order, bool prune,
                                                   Counting counting) {
  return std::make_unique<CpuBackend>(problem, order, prune, counting);
}

const char* simd_target_name() { return choose_word_kernels(ThirdPlane::none).target_name; }

}  // namespace episweep
