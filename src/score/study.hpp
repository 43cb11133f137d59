#pragma once

#include <cstddef>
#include <cstdint>

#include "risk/risk_scores.hpp"
#include "score/host_device.hpp"

namespace episweep {

// A trivially copyable view of the risk scores and folds, in host or in device memory.
//
// A combination has one training table, or *row*, per split, and a last row that trains on everyone.
struct Study {
  CellRule rule;
  Score score;
  double square_unit;
  double tolerance;
  int em_iterations;  // 0 unless cells are labelled from EM-completed tables
  int subjects;
  int folds;
  int repeats;
  const std::uint16_t* fold_of;  // [repeat][subject]
  const std::uint8_t* positive;
  const std::int64_t* values;  // null where counts are enough
  const std::int64_t* squares;
  const TimeStep* latest_first;

  EPISWEEP_HD int splits() const { return folds * repeats; }
  EPISWEEP_HD int rows() const { return splits() + 1; }

  // The split of `repeat` that tests on this subject.
  EPISWEEP_HD int held_out_split(int repeat, int subject) const {
    return repeat * folds + fold_of[static_cast<std::size_t>(repeat) * subjects + subject];
  }

  EPISWEEP_HD bool trains(int row, int subject) const {
    return row == splits() || held_out_split(row / folds, subject) != row;
  }
};

}  // namespace episweep
