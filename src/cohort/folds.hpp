#pragma once

#include <cstdint>
#include <vector>

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"

namespace episweep {

// A *split* is one fold of one repeat, numbered repeat * count + fold. It trains on the other folds.
struct Folds {
  int count = 0;
  std::vector<std::vector<std::uint16_t>> of_subject;  // [repeat][subject]

  int repeats() const { return static_cast<int>(of_subject.size()); }
  int splits() const { return count * repeats(); }
};

// Stratified folds that depend only on the seed and on each subject's ID and class or event, or the given
// folds.
Folds assign_folds(const Cohort& cohort, const Config& config);

}  // namespace episweep
