#pragma once

#include <cfloat>
#include <type_traits>

#include "score/shape.hpp"
#include "score/workspace.hpp"

// EM for tables with missing genotypes. One iteration shares each pattern's count among its compatible cells
// in proportion to the current counts x:
//
//   x[cell] *= sum over the patterns that hold the cell of observed[pattern] / (sum of x over the pattern)
//
// where a typed cell is its own pattern. Both sums are done one axis at a time, so an iteration costs
// order x cells instead of the number of (pattern, cell) pairs.
namespace episweep::em {

// Calls `body(slice, step, levels)` for each line of elements along an axis with missing calls: the levels
// are at slice[0], slice[step] and so on, and the missing state follows them.
template <typename Team, typename Body>
EPISWEEP_HD void along_incomplete_axes(const Team& team, const TableShape& shape, double* table, Body body) {
  for (int axis = 0; axis < shape.order; ++axis) {
    const int levels = shape.levels[axis];
    if (shape.states[axis] == levels) continue;
    const int step = shape.strides[axis] * kEmLanes;
    const int block = step * (levels + 1);
    const auto run = [&](auto count) {
      team.for_each(shape.cells * kEmLanes / block, step,
                    [=](int i, int j) { body(table + i * block + j, step, count); });
    };
    // A constant length for variants lets the compiler vectorise across the lines.
    if (levels == 3) {
      run(std::integral_constant<int, 3>{});
    } else {
      run(levels);
    }
  }
}

template <typename Team>
EPISWEEP_HD void sum_cells_into_patterns(const Team& team, const TableShape& shape, double* table) {
  along_incomplete_axes(team, shape, table, [](double* line, int step, auto levels) {
    double sum = line[0];
    for (int level = 1; level < levels; ++level) sum += line[level * step];
    line[levels * step] = sum;
  });
}

// Sets `result` to `amounts` shared in proportion to the completed counts, whose patterns hold their sums.
template <typename Team>
EPISWEEP_HD void share(const Team& team, const TableShape& shape, const Workspace& work,
                       const double* amounts, double* result) {
  const double* x = work.completed_counts;
  double* shares = work.shares;
  // DBL_MIN turns 0 / 0 into 0, and is lost in rounding wherever a pattern has subjects.
  team.for_each(1, shape.cells * kEmLanes, [=](int, int i) { shares[i] = amounts[i] / (x[i] + DBL_MIN); });
  along_incomplete_axes(team, shape, shares, [](double* line, int step, auto levels) {
    const double pattern = line[levels * step];
    for (int level = 0; level < levels; ++level) line[level * step] += pattern;
  });
  team.for_each(1, shape.cells * kEmLanes, [=](int, int i) { result[i] = x[i] * shares[i]; });
}

// Completes kEmRows rows from `first_row` into the typed cells of `work.completed_counts` and `_sums`.
template <typename Team>
EPISWEEP_HD void complete(const Team& team, const Study& study, const TableShape& shape,
                          const Workspace& work, int first_row) {
  const auto load = [&](const auto* table, double* lanes) {
    team.for_each(shape.cells, kEmLanes, [&](int cell, int lane) {
      const bool exists = first_row + lane / 2 < study.rows();
      const int entry = 2 * (cell * study.rows() + first_row) + lane;
      lanes[cell * kEmLanes + lane] = exists ? static_cast<double>(table[entry]) : 0;
    });
  };
  load(work.counts, work.observed);

  // A trace in every cell makes a pattern whose cells are all empty share evenly. What is left of the traces
  // after the first iteration is removed, so that they cannot grow.
  constexpr double kTrace = 0x1p-400;
  constexpr double kBelowAnyShare = 0x1p-200;
  double* x = work.completed_counts;
  team.for_each(shape.cells * kEmLanes, [&](int i) { x[i] = work.observed[i] + kTrace; });
  for (int iteration = 1; iteration <= study.em_iterations; ++iteration) {
    sum_cells_into_patterns(team, shape, x);
    if (iteration == study.em_iterations && work.sums != nullptr) {
      load(work.sums, work.completed_sums);
      share(team, shape, work, work.completed_sums, work.completed_sums);
    }
    share(team, shape, work, work.observed, x);
    if (iteration == 1)
      team.for_each(shape.cells * kEmLanes, [&](int i) { x[i] = x[i] < kBelowAnyShare ? 0 : x[i]; });
  }
}

}  // namespace episweep::em
