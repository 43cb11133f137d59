#pragma once

#include <vector>

#include "cpu/lists/list_kernels.hpp"
#include "cpu/pass.hpp"

namespace episweep {

// What all threads' list screens share, for one order.
struct SharedLists {
  SharedLists(const Problem& problem, const ScreenWeights& weights, const Panels& panels);

  const Problem& problem;
  const ScreenWeights& weights;
  const Panels& panels;
  ListKernels kernels;
  Prefix empty_prefix;
  std::vector<Members> members;  // by position; empty where they would take much memory
};

// One thread's screen for any bound. It lists the subjects of a tile's prefixes once, then takes them through
// the panels, so that each panel is used many times while it is in the cache.
class ListScreen {
 public:
  // Lists of subjects take about `list_bytes` at most.
  ListScreen(const SharedLists& shared, std::size_t list_bytes);

  // A rough cost, to compare with the word screen's.
  static double cycles(const Problem& problem, const Panels& panels, const Tile& tile);
  void screen(const Tile& tile, const float* cutoffs, const Pass& pass);

 private:
  bool can_screen(const Tile& tile, int step) const;
  const Members& members_at(int position);
  const Prefix& build_ancestors(const Tile& tile);
  void screen_steps(const Tile& tile, std::span<const int> steps, const float* cutoffs, const Pass& pass);

  const SharedLists& shared_;
  std::size_t list_bytes_;
  PrefixBuilder builder_;
  Members members_;
  std::vector<Prefix> ancestors_;
  std::vector<int> ancestor_positions_;
  std::vector<Prefix> prefixes_;
  LaneTable parts_;
  LaneTable table_;  // of the tile's parent
  int tabulated_panel_ = -1;
  LaneTable next_table_;
};

}  // namespace episweep
