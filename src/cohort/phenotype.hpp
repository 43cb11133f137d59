#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "episweep/trait_kind.hpp"

namespace episweep {

struct Covariate {
  std::string name;
  std::vector<std::string> levels;  // of a text column, sorted; empty for a numeric one
  std::vector<double> values;       // for a text column, indices into `levels`
};

// The trait and covariates of subjects that lack none of them. A vector that the kind has no use for is
// empty.
struct Phenotype {
  TraitKind kind = TraitKind::two_class;
  std::string name;                   // the column of the trait or of the time
  std::vector<std::uint8_t> is_case;  // for survival, whether the event was seen
  std::vector<double> values;         // the measurement, or the time of exit
  std::vector<double> entry;          // empty without delayed entry
  std::vector<Covariate> covariates;

  int subjects() const { return static_cast<int>(std::max(is_case.size(), values.size())); }
  int cases() const { return static_cast<int>(std::ranges::count(is_case, 1)); }
  // Such as "40 cases and 60 controls".
  std::string summary() const;
  // Whether there is anything to explain: both classes, an event, or two different measurements.
  bool has_contrast() const;
  // Marks the subjects of each covariate level that has no cases, no controls or no events. Such a level has
  // no finite coefficient, and its residuals are 0 in the limit. Marks nobody if they are the majority.
  std::vector<bool> find_separated_subjects() const;
  // Keeps the subjects at `positions`, which ascend, and the levels of covariates that they have.
  void keep(std::span<const int> positions);
};

}  // namespace episweep
