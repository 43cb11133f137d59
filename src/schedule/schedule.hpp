#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "schedule/task.hpp"
#include "schedule/tile_stream.hpp"
#include "search/problem.hpp"

namespace episweep {

// The stage of a job that is being worked on.
struct Stage {
  int order;  // 0 for the permutations
  double fraction;
};

// Hands out a shard's work in tasks of any size, and takes their results back in any order. Threads, ranks
// and checkpoints need nothing else.
//
// Permutations go to the shards whole, in turn. Those that are left over are divided by tile, as the observed
// search is.
class Schedule {
 public:
  // `state` is empty, or an earlier `state()` of the same job and shard.
  Schedule(const Problem& problem, const Config& config, JobState state = {});

  // Nothing once all work has been handed out.
  std::optional<Task> take(const Appetite& appetite);
  // Returns how far the task's stage has come.
  Stage complete(const TaskResult& result);

  const JobState& state() const { return state_; }

 private:
  struct Pending {
    int search;
    int order_index;
    std::uint64_t steps;  // taken of the sweep, this task's included
    double fraction;
    bool is_last;
    bool done = false;
  };

  bool is_divided(int search) const;
  bool is_mine(int search) const;
  std::optional<Task> take_permutations(int count);
  Task take_tiles(SweepState& sweep, const Appetite& appetite);

  const Problem& problem_;
  const Config& config_;
  JobState state_;
  int search_ = kObserved;
  int order_index_ = 0;
  std::optional<TileStream> stream_;
  std::uint64_t next_id_ = 0;
  std::map<std::uint64_t, Pending> pending_;
};

}  // namespace episweep
