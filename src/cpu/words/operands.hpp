#pragma once

#include <optional>
#include <vector>

#include "cpu/aligned.hpp"
#include "cpu/words/word_kernels.hpp"

namespace episweep {

// Brings a tile's steps, and its lanes a panel at a time, into the order of its parent's subjects.
class Operands {
 public:
  Operands(const Problem& problem, const ScreenWeights& weights, const Panels& panels,
           const WordKernels& kernels);

  // About what it takes for a parent with so many words and lists.
  double bytes(double words, double lists) const;

  // Consecutive tiles often have the same parent, which is then not sorted again.
  const SortedParent& sort_parent(const Tile& tile);
  void gather_steps(const WordJob& job, const Tile& tile);
  SortedPlanes step(int index) { return steps_.at(index); }
  // The pack that starts at `first_position`, valid until the next call. Those up to `end_position` follow.
  SortedPlanes pack(const WordJob& job, int first_position, int end_position);

 private:
  // SortedPlanes of one width, each sized for the current parent.
  struct PlaneStore {
    AlignedVector<std::uint32_t> words;
    AlignedVector<std::int32_t> margins;
    std::size_t words_each = 0;
    std::size_t margins_each = 0;

    void reshape(const SortedParent& parent, int count, int width);
    SortedPlanes at(int index) { return {&words[index * words_each], &margins[index * margins_each]}; }
  };

  int held_packs() const;

  const Problem& problem_;
  const ScreenWeights& weights_;
  const Panels& panels_;
  const WordKernels& kernels_;
  std::optional<ParentSorter> sorter_;  // made at the first parent, since it is as large as the study
  std::vector<std::int32_t> parent_positions_;
  SortedParent parent_;
  PlaneStore packs_;  // of one panel
  int transposed_panel_ = -1;
  int transposed_packs_ = 0;
  PlaneStore steps_;
};

}  // namespace episweep
