#pragma once

#include <array>

#include "episweep/config.hpp"
#include "score/host_device.hpp"

namespace episweep {

// The axes of one combination's table, in input order; the first varies fastest.
//
// An axis with missing calls has one state after its levels. A cell with no such state is *typed*; any other
// stands for a pattern of missing genotypes.
struct TableShape {
  int order = 0;
  int cells = 1;
  int typed_cells = 1;
  std::array<int, kMaxOrder> levels{};
  std::array<int, kMaxOrder> states{};
  std::array<int, kMaxOrder> strides{};

  EPISWEEP_HD void add_axis(int axis_levels, int axis_states) {
    levels[order] = axis_levels;
    states[order] = axis_states;
    strides[order] = cells;
    cells *= axis_states;
    typed_cells *= axis_levels;
    ++order;
  }

  EPISWEEP_HD bool has_patterns() const { return cells > typed_cells; }

  EPISWEEP_HD int typed_cell(int index) const {
    if (!has_patterns()) return index;
    int cell = 0;
    for (int axis = 0; axis < order; ++axis) {
      cell += index % levels[axis] * strides[axis];
      index /= levels[axis];
    }
    return cell;
  }
};

}  // namespace episweep
