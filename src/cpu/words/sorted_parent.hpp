#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "screen/weights.hpp"

namespace episweep {

inline constexpr int kWordSubjects = 32;

// The typed subjects of a tile's *parent*, which is its prefix without the last variable, in the order in
// which words of bits hold them. A *list* is the subjects of one of the parent's cells that one split holds
// out. It fills whole words, and each half of a word holds one class. Empty cells, but for the
// first, are left out.
struct SortedParent {
  int cells = 0;
  std::vector<std::uint32_t> rows;  // [word][bit]: where a panel has the subject's row, or its row of zeros
  std::vector<std::array<std::int16_t, 2>> weights;  // [word][half]
  std::vector<std::int32_t> list_sizes;              // [cell][split], in words; never 0
  std::vector<std::int32_t> totals;                  // [cell][split]: the training subjects' weights
  std::vector<std::int32_t> all;                     // [split]: the sum of the cells' totals
  std::vector<std::int32_t> scale;                   // [split]

  int words() const { return static_cast<int>(weights.size()); }
};

// Sorts parents, reusing its memory and theirs.
class ParentSorter {
 public:
  ParentSorter(const Problem& problem, const ScreenWeights& weights, int row_words);

  void sort(std::span<const std::int32_t> positions, SortedParent& parent);

 private:
  void add_cell(int first_group, SortedParent& parent);

  const Problem& problem_;
  std::array<std::int16_t, 2> class_weights_;
  int row_words_;
  std::vector<std::uint16_t> stratum_of_;  // [repeat][subject]: 2 x split + class
  std::vector<std::uint32_t> cell_of_;     // [subject]: its *group* is this plus its stratum
  std::vector<std::uint32_t> rank_of_;     // [repeat][subject]: within its group
  std::vector<std::uint32_t> sizes_;       // [group]
  std::vector<std::uint32_t> starts_;      // [group], in `rows`
};

}  // namespace episweep
