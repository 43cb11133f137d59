#pragma once

#include "score/tables.hpp"

// The highest score that any labelling of a table has, so that EM need not run for a table that cannot win.
namespace episweep {

// No labelling has a higher accuracy, plain or weighted, than the ratio rule on the scored subjects.
EPISWEEP_HD inline double accuracy_ceiling(const Study& study, const TableShape& shape, const Workspace& work,
                                           int row) {
  constexpr double kRounding = 1e-9;
  const auto weight = [&](const Group& group, int positive) {
    return std::fabs(
        static_cast<double>((study.score == Score::accuracy ? group.count : group.sum)[positive]));
  };
  const Group all = typed_subjects(study, shape, work, row);
  Group high;
  Group low;
  for (int i = 0; i < shape.typed_cells; ++i) {
    const Group cell = work.group(work.typed_cells[i] * study.rows() + row);
    (weight(cell, 1) * weight(all, 0) >= weight(cell, 0) * weight(all, 1) ? high : low).add(cell);
  }
  return score_groups(study, high, low) + kRounding;
}

// Where rounding blurs the spread within the groups, a worse split may get a higher t, so there is no
// ceiling.
EPISWEEP_HD inline double t_with_allowance(const Study& study, const Group& high, const Group& low) {
  if (high.size() == 0 || low.size() == 0) return kPerfectT;
  const SumsOfSquares sums(high, low, study.square_unit);
  if (sums.within <= 1e6 * sums.noise) return kPerfectT;
  return std::fabs(t_statistic(high, low, study.square_unit)) * (1 + 1e-4) + 1e-4;
}

// The split with the highest t puts the cells above some mean in the high group, so each cell's is tried.
template <typename Team>
EPISWEEP_HD void set_t_ceiling(const Team& team, const Study& study, const TableShape& shape,
                               const Workspace& work, int row) {
  constexpr int kMostCellsToTry = 256;
  const int cells = shape.typed_cells;
  if (cells > kMostCellsToTry) return team.for_each(1, [&](int) { work.scores[row] = kPerfectT; });
  double* size = work.shares;
  double* sum = size + cells;
  double* mean = sum + cells;
  double* size_above = mean + cells;
  double* sum_above = size_above + cells;
  const auto cell = [&](int i) { return work.group(work.typed_cells[i] * study.rows() + row); };
  team.for_each(cells, [&](int i) {
    size[i] = static_cast<double>(cell(i).size());
    sum[i] = static_cast<double>(cell(i).total());
    mean[i] = sum[i] / at_least_one(size[i]);
    size_above[i] = sum_above[i] = 0;
  });
  for (int j = 0; j < cells; ++j) {
    team.for_each(1, cells, [=, others = size[j], total = sum[j], level = mean[j]](int, int i) {
      size_above[i] += level >= mean[i] ? others : 0;
      sum_above[i] += level >= mean[i] ? total : 0;
    });
  }
  team.for_each(1, [&](int) {
    const Group all = typed_subjects(study, shape, work, row);
    const auto subjects = static_cast<double>(all.size());
    const double overall = static_cast<double>(all.total()) / at_least_one(subjects);
    int best = 0;
    double most = -1;
    for (int i = 0; i < cells; ++i) {
      const double distance = sum_above[i] - size_above[i] * overall;
      const double between = distance * distance / at_least_one(size_above[i] * (subjects - size_above[i]));
      if (between <= most) continue;
      best = i;
      most = between;
    }
    Group high;
    Group low;
    for (int i = 0; i < cells; ++i) (mean[i] >= mean[best] ? high : low).add(cell(i));
    work.scores[row] = t_with_allowance(study, high, low);
  });
}

template <typename Team>
EPISWEEP_HD void set_ceilings(const Team& team, const Study& study, const TableShape& shape,
                              const Workspace& work) {
  if (study.score == Score::t) {
    for (int row = 0; row < study.splits(); ++row) set_t_ceiling(team, study, shape, work, row);
  } else {
    team.for_each(study.splits(),
                  [&](int row) { work.scores[row] = accuracy_ceiling(study, shape, work, row); });
  }
}

}  // namespace episweep
