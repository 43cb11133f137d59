#pragma once

#include "score/shape.hpp"
#include "score/workspace.hpp"

namespace episweep {

// A table is `[cell][row][column]`. A subject is added only to the row of the fold that holds it out, in each
// repeat; `subtract_held_out` then turns the rows into sums over their training subjects.
template <typename Team, typename T>
EPISWEEP_HD void subtract_held_out(const Team& team, const Study& study, int cells, T* table, int columns) {
  const int folds = study.folds;
  const int rows = study.rows();
  team.for_each(cells, columns, [=](int cell, int column) {
    T* entries = table + cell * rows * columns + column;
    T total = 0;
    for (int fold = 0; fold < folds; ++fold) total += entries[fold * columns];
    for (int row = 0; row < rows; ++row) entries[row * columns] = total - entries[row * columns];
  });
}

// Calls `visit(table, columns, get_column, get_amount)` for each table that the study needs. The last two are
// functions of a subject.
template <typename Visit>
EPISWEEP_HD void for_each_table(const Study& study, const Workspace& work, Visit visit) {
  const auto get_class = [positive = study.positive](int s) { return positive[s]; };
  visit(work.counts, 2, get_class, [](int) { return 1; });
  if (work.sums != nullptr)
    visit(work.sums, 2, get_class, [values = study.values](int s) { return values[s]; });
  if (work.squares != nullptr) {
    visit(work.squares, 1, [](int) { return 0; }, [squares = study.squares](int s) { return squares[s]; });
  }
}

// Builds every row's tables. `add_held_out()` adds the subjects to the cleared ones.
template <typename Team, typename AddHeldOut>
EPISWEEP_HD void build_tables(const Team& team, const Study& study, const TableShape& shape,
                              const Workspace& work, AddHeldOut add_held_out) {
  team.for_each(shape.typed_cells, [&](int i) { work.typed_cells[i] = shape.typed_cell(i); });
  for_each_table(study, work, [&](auto* table, int columns, auto, auto) {
    team.for_each(shape.cells * study.rows() * columns, [=](int i) { table[i] = 0; });
  });
  add_held_out();
  for_each_table(study, work, [&](auto* table, int columns, auto, auto) {
    subtract_held_out(team, study, shape.cells, table, columns);
  });
}

// The training subjects of `row` that are typed at every variable.
EPISWEEP_HD inline Group typed_subjects(const Study& study, const TableShape& shape, const Workspace& work,
                                        int row) {
  Group all;
  for (int i = 0; i < shape.typed_cells; ++i) all.add(work.group(work.typed_cells[i] * study.rows() + row));
  return all;
}

}  // namespace episweep
