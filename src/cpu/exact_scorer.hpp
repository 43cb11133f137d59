#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cpu/aligned.hpp"
#include "score/labels.hpp"
#include "search/problem.hpp"

namespace episweep {

// A typed cell of the table of all subjects. Index 1 of the counts is the positive subjects.
struct FittedCell {
  std::vector<int> levels;  // of each variable
  Side side;
  std::array<std::int64_t, 2> counts;
  std::optional<std::array<double, 2>> completed_counts;  // where EM had missing calls to share out
};

// Runs the exact scorer on the calling thread, for combinations whose tables have up to `max_cells` cells.
class ExactScorer {
 public:
  ExactScorer(const Problem& problem, std::size_t max_cells);

  // Whether the combination reaches a cutoff; if so, `training_scores` are its own.
  bool contends(const Combination& combination, std::span<const double> cutoffs);
  // Labels and scores every row, for the functions below.
  void fit(const Combination& combination);

  std::span<const double> training_scores() const;
  double overall_score() const;
  std::int64_t typed() const;
  Side side(int row, int subject) const { return side_of(problem_.study(), work_, row, subject); }
  // The typed subjects that a split holds out, as it labels them: low, then high.
  std::array<Group, 2> held_out(int split) const;
  // The first variable varies fastest.
  std::vector<FittedCell> cells() const;

 private:
  bool score(const Combination& combination, const double* cutoffs, int rows);

  const Problem& problem_;
  AlignedVector<std::byte> memory_;
  Workspace work_;
  TableShape shape_;
};

}  // namespace episweep
