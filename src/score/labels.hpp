#pragma once

#include "score/em.hpp"
#include "score/tables.hpp"

namespace episweep {

// What a cell rule sees of a cell or of a whole table. After EM the counts are fractions.
struct CellContent {
  double positives = 0;
  double others = 0;
  double sum = 0;

  EPISWEEP_HD static CellContent of(const Group& group) {
    return {static_cast<double>(group.count[1]), static_cast<double>(group.count[0]),
            static_cast<double>(group.total())};
  }
};

EPISWEEP_HD inline Side side_by_rule(const Study& study, const CellContent& cell, const CellContent& all,
                                     double ratio_slack) {
  bool high = cell.sum > study.tolerance;
  if (study.rule == CellRule::ratio) {
    high = cell.positives * all.others >= cell.others * all.positives * (1 - ratio_slack);
  } else if (study.rule == CellRule::mean) {
    const double size = cell.positives + cell.others;
    high = size > 0 && cell.sum - size * (all.sum / (all.positives + all.others)) > study.tolerance;
  }
  return high ? Side::high : Side::low;
}

EPISWEEP_HD inline void label_from_counts(const Study& study, const TableShape& shape, const Workspace& work,
                                          int row) {
  const CellContent all = CellContent::of(typed_subjects(study, shape, work, row));
  for (int i = 0; i < shape.typed_cells; ++i) {
    const int entry = work.typed_cells[i] * study.rows() + row;
    work.labels[entry] = side_by_rule(study, CellContent::of(work.group(entry)), all, 0);
  }
}

EPISWEEP_HD inline void label_from_em(const Study& study, const TableShape& shape, const Workspace& work,
                                      int row) {
  constexpr double kRatioSlack = 1e-9;
  const auto content = [&](int i) {
    const int lane = work.typed_cells[i] * kEmLanes + 2 * (row % kEmRows);
    const double sum = work.sums != nullptr ? work.completed_sums[lane] + work.completed_sums[lane + 1] : 0;
    return CellContent{work.completed_counts[lane + 1], work.completed_counts[lane], sum};
  };
  CellContent all;
  for (int i = 0; i < shape.typed_cells; ++i) {
    const CellContent cell = content(i);
    all = {all.positives + cell.positives, all.others + cell.others, all.sum + cell.sum};
  }
  for (int i = 0; i < shape.typed_cells; ++i) {
    work.labels[work.typed_cells[i] * study.rows() + row] = side_by_rule(study, content(i), all, kRatioSlack);
  }
}

EPISWEEP_HD inline bool needs_em(const Study& study, const TableShape& shape) {
  return study.em_iterations > 0 && shape.has_patterns();
}

// The label that `row` gives to a subject, whether or not it trained on that subject.
EPISWEEP_HD inline Side side_of(const Study& study, const Workspace& work, int row, int subject) {
  return work.labels[work.cell_of[subject] * study.rows() + row];
}

}  // namespace episweep
