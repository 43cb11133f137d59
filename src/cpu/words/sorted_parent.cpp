#include "cpu/words/sorted_parent.hpp"

#include <algorithm>
#include <cstdlib>

#include "cpu/cells.hpp"

namespace episweep {

ParentSorter::ParentSorter(const Problem& problem, const ScreenWeights& weights, int row_words)
    : problem_(problem),
      class_weights_(weights.class_weights),
      row_words_(row_words),
      cell_of_(problem.study().subjects),
      rank_of_(problem.fold_of().size()) {
  const Study& study = problem.study();
  for (int repeat = 0; repeat < study.repeats; ++repeat) {
    for (int s = 0; s < study.subjects; ++s) {
      stratum_of_.push_back(2 * study.held_out_split(repeat, s) + study.positive[s]);
    }
  }
}

// Appends a cell's lists, and sets the starts of its groups.
void ParentSorter::add_cell(int first_group, SortedParent& parent) {
  const std::uint32_t* sizes = &sizes_[first_group];
  constexpr int kHalf = kWordSubjects / 2;
  const Study& study = problem_.study();
  std::array<int, 2> all{};
  for (int group = 0; group < 2 * study.folds; ++group) all[group % 2] += static_cast<int>(sizes[group]);
  if (all[0] + all[1] == 0 && parent.cells > 0) return;
  ++parent.cells;
  for (int split = 0; split < study.splits(); ++split) {
    const int first_word = parent.words();
    int half = 2 * first_word;
    std::int32_t total = 0;
    for (int c = 0; c < 2; ++c) {
      const auto size = static_cast<int>(sizes[2 * split + c]);
      starts_[first_group + 2 * split + c] = half * kHalf;
      total += (all[c] - size) * class_weights_[c];
      parent.scale[split] += (all[c] - size) * std::abs(class_weights_[c]);
      for (int done = 0; done < size; done += kHalf, ++half) {
        if (half % 2 == 0) parent.weights.emplace_back();
        parent.weights.back()[half % 2] = class_weights_[c];
      }
    }
    if (parent.words() == first_word) parent.weights.emplace_back();
    parent.list_sizes.push_back(parent.words() - first_word);
    parent.totals.push_back(total);
    parent.all[split] += total;
  }
}

void ParentSorter::sort(std::span<const std::int32_t> positions, SortedParent& parent) {
  const Study& study = problem_.study();
  constexpr std::uint32_t kUntyped = -1;
  const std::size_t subjects = study.subjects;
  const std::uint32_t strata = 2 * study.splits();
  // A first axis of strata makes a cell's number the start of its groups.
  TableShape shape;
  shape.add_axis(1, static_cast<int>(strata));
  std::ranges::fill(cell_of_, 0);
  for (const int position : positions) add_axis(problem_.at(position), shape, cell_of_);
  sizes_.assign(shape.cells, 0);
  std::uint32_t* sizes = sizes_.data();
  const std::uint32_t* cell_of = cell_of_.data();
  for (std::size_t first = 0; first < rank_of_.size(); first += subjects) {
    const std::uint16_t* stratum_of = &stratum_of_[first];
    std::uint32_t* rank_of = &rank_of_[first];
#pragma GCC unroll 4
    for (std::size_t s = 0; s < subjects; ++s) rank_of[s] = sizes[cell_of[s] + stratum_of[s]]++;
  }

  parent.cells = 0;
  parent.weights.clear();
  parent.list_sizes.clear();
  parent.totals.clear();
  parent.all.assign(study.splits(), 0);
  parent.scale.assign(study.splits(), 0);
  const std::uint32_t largest_group = std::ranges::max(sizes_);
  starts_.assign(sizes_.size(), kUntyped);
  for (int i = 0; i < shape.typed_cells; ++i) add_cell(shape.typed_cell(i), parent);

  // The untyped subjects land beyond the end.
  const std::uint32_t size = parent.words() * kWordSubjects;
  std::ranges::replace(starts_, kUntyped, size);
  parent.rows.assign(size + largest_group, subjects * row_words_);
  std::uint32_t* rows = parent.rows.data();
  const std::uint32_t* starts = starts_.data();
  for (std::size_t first = 0; first < rank_of_.size(); first += subjects) {
    const std::uint16_t* stratum_of = &stratum_of_[first];
    const std::uint32_t* rank_of = &rank_of_[first];
    const std::uint32_t row_words = row_words_;
#pragma GCC unroll 4
    for (std::uint32_t s = 0; s < subjects; ++s)
      rows[starts[cell_of[s] + stratum_of[s]] + rank_of[s]] = s * row_words;
  }
}

}  // namespace episweep
