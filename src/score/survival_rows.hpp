#pragma once

#include "score/log_rank.hpp"
#include "score/shape.hpp"
#include "score/workspace.hpp"

namespace episweep {

// Labels and scores up to kRows rows, from `first`, by the log-rank rule. A subject's expected
// events are the whole cumulative hazard less the part that came after its exit.
template <int kRows>
EPISWEEP_HD void fit_survival_rows(const Study& study, const TableShape& shape, const Workspace& work,
                                   int first, int count) {
  using Lanes = std::array<double, kRows>;
  const int rows = study.rows();
  const int first_repeat = first / study.folds;
  const int last_repeat =
      (first + count > study.splits() ? study.splits() - 1 : first + count - 1) / study.folds;
  const auto lanes_of = [&](int cell) {
    return work.survival_lanes + cell * (rows + kMaxSurvivalRows) + first;
  };
  std::array<std::uint64_t, kRows> bit_of_row{};
  for (int r = 0; r < kRows; ++r) bit_of_row[r] = std::uint64_t{1} << r;
  const auto membership = [&](int subject) {
    const int cell = static_cast<int>(work.cell_of[subject]);
    std::uint64_t held_out = 0;  // a bit for each row
    for (int repeat = first_repeat; repeat <= last_repeat; ++repeat) {
      const auto row = static_cast<unsigned>(study.held_out_split(repeat, subject) - first);
      held_out |= std::uint64_t{1} << (row < kRows ? row : kRows);
    }
    const double typed = work.labels[cell * rows + first] != Side::left_out ? 1 : 0;
    const double* is_high = lanes_of(cell);
    Membership<kRows> member;
    EPISWEEP_INDEPENDENT
    for (int r = 0; r < kRows; ++r) {
      member.present[r] = (held_out & bit_of_row[r]) == 0 ? typed : 0;
      member.high[r] = member.present[r] * is_high[r];
    }
    return member;
  };

  for (int cell = 0; cell < shape.cells; ++cell) {
    for (int r = 0; r < kRows; ++r) lanes_of(cell)[r] = 0;
  }
  for (int i = 0; i < shape.typed_cells; ++i) work.labels[work.typed_cells[i] * rows + first] = Side::low;
  Lanes hazard{};
  Lanes at_risk{};
  Lanes events{};
  const auto enter = [&](int subject) {
    const Lanes present = membership(subject).present;
    const double event = study.positive[subject];
    double* hazard_after_exit = lanes_of(static_cast<int>(work.cell_of[subject]));
    EPISWEEP_INDEPENDENT
    for (int r = 0; r < kRows; ++r) {
      hazard_after_exit[r] += present[r] * hazard[r];
      at_risk[r] += present[r];
      events[r] += event * present[r];
    }
  };
  walk_risk_sets(study, enter, [&](int) {
    EPISWEEP_INDEPENDENT
    for (int r = 0; r < kRows; ++r) {
      hazard[r] += events[r] / at_least_one(at_risk[r]);
      events[r] = 0;
    }
  });

  for (int i = 0; i < shape.typed_cells; ++i) {
    double* lanes = lanes_of(work.typed_cells[i]);
    for (int r = 0; r < count; ++r) {
      const int entry = work.typed_cells[i] * rows + first + r;
      const Group cell = work.group(entry);
      const double expected = static_cast<double>(cell.size()) * hazard[r] - lanes[r];
      const bool high = static_cast<double>(cell.count[1]) - expected > study.tolerance;
      work.labels[entry] = high ? Side::high : Side::low;
      lanes[r] = high ? 1 : 0;
    }
  }
  const Lanes scores = log_rank<kRows>(study, membership);
  for (int r = 0; r < count; ++r) work.scores[first + r] = scores[r];
}

// Labels and scores the first `rows` rows, whose cells all start as left out.
template <typename Team>
EPISWEEP_HD void fit_survival(const Team& team, const Study& study, const TableShape& shape,
                              const Workspace& work, int rows) {
  constexpr int kRows = Team::kIsSerial ? kMaxSurvivalRows : 1;
  team.for_each((rows + kRows - 1) / kRows, [&](int batch) {
    const int left = rows - batch * kRows;
    fit_survival_rows<kRows>(study, shape, work, batch * kRows, left < kRows ? left : kRows);
  });
}

}  // namespace episweep
