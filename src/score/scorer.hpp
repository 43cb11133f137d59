#pragma once

#include "score/ceilings.hpp"
#include "score/labels.hpp"
#include "score/survival_rows.hpp"

// The exact scorer: the one place where a combination's statistics are computed.
namespace episweep {

EPISWEEP_HD inline double training_score(const Study& study, const TableShape& shape, const Workspace& work,
                                         int row) {
  Group high;
  Group low;
  for (int i = 0; i < shape.typed_cells; ++i) {
    const int entry = work.typed_cells[i] * study.rows() + row;
    (work.labels[entry] == Side::high ? high : low).add(work.group(entry));
  }
  return score_groups(study, high, low);
}

EPISWEEP_HD inline double mean_score(const double* scores, int splits) {
  double sum = 0;
  for (int split = 0; split < splits; ++split) sum += scores[split];
  return sum / splits;
}

// `cutoffs` holds the score that ties each split's winner, then the mean that ties the last of the top list.
EPISWEEP_HD inline bool reaches(const double* scores, const double* cutoffs, int splits) {
  for (int split = 0; split < splits; ++split) {
    if (scores[split] >= cutoffs[split]) return true;
  }
  return mean_score(scores, splits) >= cutoffs[splits];
}

// Starts from ceilings on the scores, and runs EM for a few rows at a time: first for those that may win
// their split, and for the others only if the combination may still reach a cutoff.
template <typename Team>
EPISWEEP_HD bool score_after_em(const Team& team, const Study& study, const TableShape& shape,
                                const Workspace& work, const double* cutoffs, int rows) {
  const int splits = study.splits();
  set_ceilings(team, study, shape, work);
  for (int pass = 0; pass < 2; ++pass) {
    for (int first = 0; first < rows; first += kEmRows) {
      const int count = rows - first < kEmRows ? rows - first : kEmRows;
      bool is_due = pass > 0;
      for (int row = first; row < first + count && row < splits; ++row)
        is_due = is_due || work.scores[row] >= cutoffs[row];
      const bool is_labelled = work.labels[first] != Side::left_out;
      if (!is_due || is_labelled) continue;
      if (pass > 0 && !reaches(work.scores, cutoffs, splits)) return false;
      em::complete(team, study, shape, work, first);
      team.for_each(count, [&](int i) {
        label_from_em(study, shape, work, first + i);
        work.scores[first + i] = training_score(study, shape, work, first + i);
      });
    }
  }
  return reaches(work.scores, cutoffs, splits);
}

// After `build_tables`, says whether the combination reaches a cutoff. If it does, its first `rows` rows, the
// splits or all, are labelled and scored. The log-rank rule also reads `work.cell_of`.
template <typename Team>
EPISWEEP_HD bool score_contender(const Team& team, const Study& study, const TableShape& shape,
                                 const Workspace& work, const double* cutoffs, int rows) {
  team.for_each(shape.cells * study.rows(), [labels = work.labels](int i) { labels[i] = Side::left_out; });
  if (study.rule == CellRule::log_rank) {
    fit_survival(team, study, shape, work, rows);
  } else if (needs_em(study, shape)) {
    return score_after_em(team, study, shape, work, cutoffs, rows);
  } else {
    team.for_each(rows, [&](int row) {
      label_from_counts(study, shape, work, row);
      work.scores[row] = training_score(study, shape, work, row);
    });
  }
  return reaches(work.scores, cutoffs, study.splits());
}

}  // namespace episweep
