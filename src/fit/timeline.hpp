#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "cohort/phenotype.hpp"
#include "fit/partition.hpp"

namespace episweep {

// The risk sets of the subjects in any partition. The phenotype is in canonical order and must outlive it.
class Timeline {
 public:
  explicit Timeline(const Phenotype& phenotype) : phenotype_(phenotype), by_entry_(phenotype.entry.size()) {
    std::iota(by_entry_.begin(), by_entry_.end(), 0);
    std::ranges::sort(by_entry_, std::greater{},
                      [&](int subject) { return std::pair(phenotype.entry[subject], subject); });
  }

  // Goes from the latest time to the earliest. Calls `change(subject, 1)` as a censored subject joins the
  // risk set, `change(subject, -1)` as anyone leaves it, and `at_events(time, subjects)` for those who join
  // it by their event.
  template <typename Change, typename AtEvents>
  void walk(const Partition& partition, Change change, AtEvents at_events) const {
    const std::vector<double>& times = phenotype_.values;
    auto leaver = by_entry_.begin();
    std::vector<int> tied;
    for (int subject = phenotype_.subjects() - 1; subject >= 0; --subject) {
      if (partition.cell_of[subject] != kNoCell) {
        phenotype_.is_case[subject] ? tied.push_back(subject) : change(subject, 1);
      }
      if (tied.empty() || (subject > 0 && times[subject - 1] == times[subject])) continue;
      for (; leaver != by_entry_.end() && phenotype_.entry[*leaver] >= times[subject]; ++leaver) {
        if (partition.cell_of[*leaver] != kNoCell) change(*leaver, -1);
      }
      at_events(times[subject], tied);
      tied.clear();
    }
  }

 private:
  const Phenotype& phenotype_;
  std::vector<int> by_entry_;
};

}  // namespace episweep
