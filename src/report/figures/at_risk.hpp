#pragma once

#include <vector>

#include "cohort/cohort.hpp"
#include "episweep/results.hpp"

namespace episweep::report {

// How many subjects of a model's risk groups are under observation. The drawn curves are too thin to tell.
class AtRisk {
 public:
  // The cohort must have the model's variants, and outlive this object.
  AtRisk(const Model& model, const Cohort& cohort);

  int count(bool high, double time) const;

 private:
  const Phenotype& phenotype_;
  std::vector<int> low_;
  std::vector<int> high_;
};

}  // namespace episweep::report
