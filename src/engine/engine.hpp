#pragma once

#include <memory>

#include "cuda/gpu_screen.hpp"
#include "engine/pace.hpp"
#include "engine/permutation.hpp"
#include "schedule/schedule.hpp"
#include "search/backend.hpp"

namespace episweep {

struct Estimate {
  struct Order {
    int order;
    std::uint64_t combinations;
    double seconds;  // of one whole search
  };
  std::vector<Order> orders;
  std::uint64_t peak_bytes = 0;  // of this process so far, on the host
};

// Carries out tasks with this process's threads or GPUs. It refers to the problem and the configuration.
class Engine {
 public:
  // Chooses the backend. Throws an InputError for a search that cannot be run: an order above the variable
  // count, too many combinations, too large a table, or a backend that this machine lacks.
  Engine(const Problem& problem, const Config& config);

  const Appetite& appetite() const { return pace_->appetite(); }
  TaskResult run(const Task& task);

  // Sets up each order's search and times a sample of it, for a fraction of a second.
  Estimate estimate() const;

 private:
  std::unique_ptr<Backend> make_backend(const Problem& problem, int order) const;
  Leaderboard sweep(const Task& task);
  std::map<int, PermutationOutcome> permute(const std::vector<int>& permutations) const;

  const Problem& problem_;
  const Config& config_;
  int threads_;
  std::map<int, GpuScreen> gpu_screens_;  // by order; empty on the CPU
  std::optional<Pace> pace_;              // made once the orders have been checked

  // Of the latest task with tiles.
  std::pair<int, int> sweep_{-1, -1};
  std::optional<Permutation> permutation_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace episweep
