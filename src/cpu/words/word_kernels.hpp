#pragma once

#include <cstdint>
#include <vector>

#include "cpu/panels.hpp"
#include "cpu/words/sorted_parent.hpp"

namespace episweep {

// The planes of a pack of lanes, or of one variable, in the order of a parent's subjects.
struct SortedPlanes {
  std::uint32_t* words;   // [word][plane][lane]
  std::int32_t* margins;  // [cell][split][plane][lane]: the weights of each plane's training subjects
};

// What stays the same throughout a tile.
struct WordJob {
  const SortedParent& parent;
  const Panels& panels;
  int folds;
  int splits;
  const float* cutoffs;
  std::int32_t* scratch;  // kScratchVectors for each split
};

// One for each pair of planes, and then the spread and the untyped subjects.
inline constexpr int kMostPlanePairs = 9;
inline constexpr int kScratchVectors = kMostPlanePairs + 2;

// A pack of lanes, or the variable of one step.
struct Operand {
  int position;
  SortedPlanes planes;
};

// Counts the first planes of the lanes and of the step. The subjects of later planes stay in the cells of the
// commonest levels, and the bound is loosened by their weight.
struct WordTier {
  int lane_planes;
  int step_planes;
  // One bit for each lane whose combination with the parent and the step may reach a cutoff.
  std::uint32_t (*screen)(const WordJob& job, const Operand& lanes, const Operand& step);
};

// The SIMD code of the word screen, for the best instruction set that this processor has.
struct WordKernels {
  int pack_lanes;
  bool counts_bits_natively;
  const char* target_name;
  // Turns a panel's rows into [pack][word][plane][lane], for at least its first `packs` packs.
  void (*transpose)(const SortedParent& parent, const std::uint32_t* rows, int packs, std::uint32_t* words);
  void (*find_margins)(const WordJob& job, SortedPlanes lanes);
  std::vector<WordTier> tiers;  // the cheapest first; the last counts every plane
};

WordKernels choose_word_kernels(ThirdPlane third);

}  // namespace episweep
