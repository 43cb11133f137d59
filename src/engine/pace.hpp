#pragma once

#include <cmath>
#include <vector>

#include "schedule/task.hpp"
#include "search/problem.hpp"

namespace episweep {

// Sizes a worker's tasks by the speed of its earlier ones, so that each takes a fraction of a second. It
// refers to the problem and the configuration.
class Pace {
 public:
  Pace(const Problem& problem, const Config& config, int threads);

  const Appetite& appetite() const { return appetite_; }
  bool has_timed(int order_index) const { return !std::isinf(sweep_seconds_[order_index]); }
  int permutations_side_by_side() const;

  void record(const Task& task, double seconds);

 private:
  void record_tiles(const Task& task, double seconds);

  const Problem& problem_;
  const Config& config_;
  Appetite appetite_;
  std::vector<double> sweep_seconds_;  // by order, at the latest task's pace; infinite before the first
};

}  // namespace episweep
