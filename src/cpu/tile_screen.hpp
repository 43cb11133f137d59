#pragma once

#include <mutex>
#include <optional>

#include "cpu/counting.hpp"
#include "cpu/lists/list_screen.hpp"
#include "cpu/words/word_screen.hpp"

namespace episweep {

// What all threads' screens share, for one order.
class SharedScreen {
 public:
  SharedScreen(const Problem& problem, int order, Counting counting);

  // Made when first needed, since words often count every tile.
  const SharedLists& lists() const;

  const Problem& problem;
  Counting counting;
  ScreenWeights weights;
  WordKernels word_kernels;
  Panels panels;

 private:
  mutable std::once_flag lists_made_;
  mutable std::optional<SharedLists> lists_;
};

// One thread's screen. It gives each tile to the faster of two ways to count.
class TileScreen {
 public:
  // It takes its share of the memory for the screens of all `threads`.
  TileScreen(const SharedScreen& shared, int threads);

  void screen(const Tile& tile, const float* cutoffs, const Pass& pass);

 private:
  ListScreen& lists();

  const SharedScreen& shared_;
  std::size_t list_bytes_;
  std::optional<ListScreen> lists_;
  std::optional<WordScreen> words_;
};

}  // namespace episweep
