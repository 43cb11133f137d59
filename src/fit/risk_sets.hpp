#pragma once

#include <vector>

#include "cohort/phenotype.hpp"
#include "fit/algebra.hpp"

namespace episweep {

// Who is at risk at each distinct event time: the subjects with entry < time <= exit.
//
// A running total that subtracts subjects again loses all its digits when a large hazard leaves. These sums
// only add: a subject's span of times is cut at the multiple of the largest power of two that it reaches,
// and its two parts are running totals towards and away from that cut.
class RiskSets {
 public:
  explicit RiskSets(const Phenotype& phenotype);

  // The subjects with an event at each time, latest time first.
  const std::vector<std::vector<int>>& events() const { return events_; }

  // For each time, the sum over the subjects at risk.
  Vector sum_by_time(const Vector& per_subject) const;
  // For each subject, the sum over the times at risk.
  Vector sum_by_subject(const Vector& per_time) const;

 private:
  struct Span {
    int subject;
    int first;
    int end;
  };

  template <typename Visit>
  void for_each_cut(int power, Visit visit) const;

  Index subjects_;
  Index times_ = 0;
  std::vector<std::vector<int>> events_;
  std::vector<std::vector<Span>> spans_by_power_;
};

}  // namespace episweep
