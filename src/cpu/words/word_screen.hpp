#pragma once

#include <array>

#include "cpu/pass.hpp"
#include "cpu/words/operands.hpp"

namespace episweep {

// One thread's screen for the accuracy bound. It sorts the subjects once for a whole tile, into words of
// bits, and then a table is a few popcounts for each word.
class WordScreen {
 public:
  WordScreen(const Problem& problem, const ScreenWeights& weights, const Panels& panels,
             const WordKernels& kernels, std::size_t most_bytes);

  bool can_screen(const Tile& tile, int step) const;
  // A rough cost, to compare with the list screen's.
  double cycles(const Tile& tile) const;
  void screen(const Tile& tile, const float* cutoffs, const Pass& pass);

 private:
  // The most that a variable's subjects weigh outside its first 1, 2 and 3 planes.
  using LeftOut = std::array<float, 3>;

  int parent_cells(const Tile& tile) const;
  double words(const Tile& tile) const;
  const WordTier& first_tier(const LeftOut& lanes, const LeftOut& step) const;
  LeftOut left_out(int first, int count) const;
  std::uint32_t screen_step(const WordJob& job, const Operand& lanes, const LeftOut& lanes_left_out,
                            const Operand& step, std::uint32_t wanted);
  void screen_pack(const WordJob& job, const Tile& tile, int first_lane, const Pass& pass);

  const Problem& problem_;
  const ScreenWeights& weights_;
  const Panels& panels_;
  const WordKernels& kernels_;
  std::size_t most_bytes_;
  Operands operands_;
  AlignedVector<std::int32_t> scratch_;
  float least_tolerance_;
  float tolerance_;  // the weight of subjects that a first try may leave out
};

}  // namespace episweep
