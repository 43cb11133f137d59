#include "cpu/exact_scorer.hpp"

#include <algorithm>
#include <limits>

#include "cpu/cells.hpp"
#include "score/scorer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/exact_scorer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {

inline void add_held_out(const Study& study, const Workspace& work) {
  for_each_table(study, work, [&](auto* table, int columns, auto get_column, auto get_amount) {
    const int width = study.rows() * columns;
    for (int repeat = 0; repeat < study.repeats; ++repeat) {
      const std::uint16_t* fold_of = study.fold_of + static_cast<std::size_t>(repeat) * study.subjects;
      const auto get_index = [=, cell_of = work.cell_of](int s) {
        return cell_of[s] * width + fold_of[s] * columns + get_column(s);
      };
      SerialTeam{}.add_each(study.subjects, table + repeat * study.folds * columns, get_index, get_amount);
    }
  });
}

// Flattening compiles the scorer's loops for this instruction set. Wider vectors do not change the bits.
HWY_FLATTEN bool score_on_target(const Study& study, const TableShape& shape, const Workspace& work,
                                 const double* cutoffs, int rows) {
  // Copies cannot be changed through the tables' pointers, so their fields stay in registers.
  const Study study_copy = study;
  const TableShape shape_copy = shape;
  const Workspace work_copy = work;
  build_tables(SerialTeam{}, study_copy, shape_copy, work_copy, [&] { add_held_out(study_copy, work_copy); });
  return score_contender(SerialTeam{}, study_copy, shape_copy, work_copy, cutoffs, rows);
}

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace episweep {

HWY_EXPORT(score_on_target);

ExactScorer::ExactScorer(const Problem& problem, std::size_t max_cells)
    : problem_(problem),
      memory_(Workspace(problem.study(), max_cells, nullptr).bytes),
      work_(problem.study(), max_cells, memory_.data()) {}

bool ExactScorer::score(const Combination& combination, const double* cutoffs, int rows) {
  shape_ = {};
  const std::span cell_of(work_.cell_of, problem_.study().subjects);
  std::ranges::fill(cell_of, 0);
  for (const int index : combination) add_axis(problem_.variables()[index], shape_, cell_of);
  return HWY_DYNAMIC_DISPATCH(score_on_target)(problem_.study(), shape_, work_, cutoffs, rows);
}

bool ExactScorer::contends(const Combination& combination, std::span<const double> cutoffs) {
  return score(combination, cutoffs.data(), problem_.study().splits());
}

void ExactScorer::fit(const Combination& combination) {
  const std::vector no_cutoffs(problem_.study().rows(), -std::numeric_limits<double>::infinity());
  score(combination, no_cutoffs.data(), problem_.study().rows());
}

std::span<const double> ExactScorer::training_scores() const {
  return {work_.scores, work_.scores + problem_.study().splits()};
}

double ExactScorer::overall_score() const { return work_.scores[problem_.study().splits()]; }

std::vector<FittedCell> ExactScorer::cells() const {
  const Study& study = problem_.study();
  std::vector<FittedCell> cells;
  for (const int index : std::span(work_.typed_cells, shape_.typed_cells)) {
    const int entry = index * study.rows() + study.splits();
    FittedCell cell{{}, work_.labels[entry], work_.group(entry).count, std::nullopt};
    for (int axis = 0; axis < shape_.order; ++axis)
      cell.levels.push_back(index / shape_.strides[axis] % shape_.states[axis]);
    if (needs_em(study, shape_)) {
      // The last row is among those that EM completed last.
      const double* lanes = &work_.completed_counts[index * kEmLanes + 2 * (study.splits() % kEmRows)];
      cell.completed_counts = {lanes[0], lanes[1]};
    }
    cells.push_back(std::move(cell));
  }
  return cells;
}

std::array<Group, 2> ExactScorer::held_out(int split) const {
  const Study& study = problem_.study();
  std::array<Group, 2> sides;
  for (const int cell : std::span(work_.typed_cells, shape_.typed_cells)) {
    const int entry = cell * study.rows() + split;
    Group& side = sides[work_.labels[entry] == Side::high ? 1 : 0];
    side.add(work_.group(cell * study.rows() + study.splits()));
    side.add(work_.group(entry), -1);
  }
  return sides;
}

std::int64_t ExactScorer::typed() const {
  return typed_subjects(problem_.study(), shape_, work_, problem_.study().splits()).size();
}

}  // namespace episweep
#endif
