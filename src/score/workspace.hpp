#pragma once

#include <cstddef>
#include <cstdint>

#include "score/scores.hpp"
#include "score/study.hpp"

namespace episweep {

// EM completes this many rows side by side, each as two lanes (its classes), to fill the vector units.
inline constexpr int kEmRows = 4;
inline constexpr int kEmLanes = 2 * kEmRows;
// Likewise for the log-rank rule, with one lane to a row.
inline constexpr int kMaxSurvivalRows = 16;

// The memory in which one team scores one combination at a time. An array that the study has no use for is
// null.
struct Workspace {
  std::uint32_t* cell_of = nullptr;     // [subject]
  std::int32_t* typed_cells = nullptr;  // [typed cell]
  std::int32_t* counts = nullptr;       // [cell][row][positive]
  std::int64_t* sums = nullptr;         // [cell][row][positive]
  std::int64_t* squares = nullptr;      // [cell][row]
  Side* labels = nullptr;               // [cell][row]
  double* scores = nullptr;             // [row]
  double* completed_counts = nullptr;   // [cell][EM lane]
  double* completed_sums = nullptr;     // [cell][EM lane]
  double* shares = nullptr;             // [cell][EM lane]
  double* observed = nullptr;           // [cell][EM lane]
  double* survival_lanes = nullptr;     // [cell][row, then room for spare lanes]
  std::size_t bytes = 0;

  // Lays the arrays out from `memory`, which is aligned to 64 bytes. With null, only `bytes` is set.
  EPISWEEP_HD Workspace(const Study& study, std::size_t cells, std::byte* memory) {
    const std::size_t entries = cells * study.rows();
    place(cell_of, study.subjects, memory);
    place(typed_cells, cells, memory);
    place(counts, 2 * entries, memory);
    if (study.values != nullptr) place(sums, 2 * entries, memory);
    if (study.squares != nullptr) place(squares, entries, memory);
    place(labels, entries, memory);
    place(scores, study.rows(), memory);
    if (study.em_iterations > 0) {
      place(completed_counts, cells * kEmLanes, memory);
      if (study.values != nullptr) place(completed_sums, cells * kEmLanes, memory);
      place(shares, cells * kEmLanes, memory);
      place(observed, cells * kEmLanes, memory);
    }
    if (study.rule == CellRule::log_rank) place(survival_lanes, entries + cells * kMaxSurvivalRows, memory);
  }

  EPISWEEP_HD Group group(int entry) const {
    Group result;
    result.count = {counts[2 * entry], counts[2 * entry + 1]};
    if (sums != nullptr) result.sum = {sums[2 * entry], sums[2 * entry + 1]};
    if (squares != nullptr) result.squares = squares[entry];
    return result;
  }

 private:
  template <typename T>
  EPISWEEP_HD void place(T*& array, std::size_t size, std::byte* memory) {
    if (memory != nullptr) array = reinterpret_cast<T*>(memory + bytes);
    bytes += (size * sizeof(T) + 63) / 64 * 64;
  }
};

}  // namespace episweep
