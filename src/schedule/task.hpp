#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "schedule/state.hpp"
#include "search/tiles.hpp"

namespace episweep {

// How much a worker would like at once.
struct Appetite {
  std::vector<std::uint64_t> combinations;  // by order
  int threads = 1;
  int whole_permutations = 0;  // 0 where one would take too long
};

// Either tiles of one sweep, or whole permutations.
struct Task {
  std::uint64_t id = 0;
  int search = kObserved;
  int order_index = 0;
  std::vector<Tile> tiles;
  std::vector<double> cutoffs;
  std::vector<int> whole_permutations;
};

struct TaskResult {
  std::uint64_t id = 0;
  std::optional<Leaderboard> leaderboard;
  std::map<int, PermutationOutcome> outcomes;
};

// A permutation needs only its folds' winners and its highest mean score.
inline int top_of_search(int search, const Config& config) { return search == kObserved ? config.top : 1; }

}  // namespace episweep
