#pragma once

#include <cstddef>
#include <vector>

#include "cohort/variable.hpp"

namespace episweep {

inline constexpr int kNoCell = -1;

// Subjects sorted into cells.
struct Partition {
  int cells = 0;
  std::vector<int> cell_of;  // of each subject, or kNoCell

  // Splits every cell by a further variable, which varies slowest. `level_of(subject)` may be kNoCell.
  template <typename LevelOf>
  void split(int levels, LevelOf level_of) {
    for (std::size_t i = 0; i < cell_of.size(); ++i) {
      const int level = level_of(i);
      cell_of[i] = cell_of[i] == kNoCell || level == kNoCell ? kNoCell : cell_of[i] + level * cells;
    }
    cells *= levels;
  }

  // For subjects in the cohort's order. The untyped ones leave.
  void split(const Variable& variable) {
    const int levels = variable.levels();
    const std::vector<std::uint8_t> states = variable.unpacked();
    split(levels, [&](std::size_t i) { return states[i] == levels ? kNoCell : states[i]; });
  }
};

}  // namespace episweep
