#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "search/leaderboard.hpp"

namespace episweep {

// A job is a number of *searches* of the same orders: search 0 of the observed data, then one for each
// permutation. A *sweep* is one order of one search.
inline constexpr int kObserved = 0;

struct SweepState {
  // A *step* is one prefix of a tile. The leaderboard has seen this many steps of the shard's tiles, and
  // maybe some later ones, which it does no harm to see again.
  std::uint64_t steps_done = 0;
  bool finished = false;
  Leaderboard leaderboard;

  bool operator==(const SweepState&) const = default;
};

// All that is needed of a permutation, by order.
struct PermutationOutcome {
  std::vector<double> cv_test;
  std::vector<double> best_train;

  bool operator==(const PermutationOutcome&) const = default;
};

// Everything that has been done of a job, or of one shard of it. A search is in at most one of the maps.
struct JobState {
  std::map<int, std::vector<SweepState>> sweeps;  // by search, then by order
  std::map<int, PermutationOutcome> outcomes;     // by search

  // Adds another shard's work. The result can be concluded, but not resumed.
  void merge(const JobState& other);

  bool operator==(const JobState&) const = default;
};

}  // namespace episweep
