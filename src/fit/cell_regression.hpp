#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "cohort/phenotype.hpp"
#include "episweep/details.hpp"
#include "fit/partition.hpp"
#include "fit/timeline.hpp"

namespace episweep {

// The cells that share one coefficient of a regression.
using CellSet = std::vector<int>;

struct GroupContrast {
  Effect effect;                 // an odds ratio, a difference of means or a hazard ratio
  double log10_p_of_excess = 0;  // one-sided, by the signed root of the likelihood ratio
};

// Logistic, linear or Cox regressions of a trait on cells and the covariates. Threads may share one.
// A result is absent where the data cannot give it.
class CellRegression {
 public:
  // The phenotype and all partitions are in canonical order. Both arguments must outlive this object.
  CellRegression(const Phenotype& phenotype, const Timeline& timeline);
  ~CellRegression();

  // A coefficient for every cell against one for each of the sets. The p-value is not adjusted.
  std::optional<RatioTest> test(const Partition& partition, const std::vector<CellSet>& simpler) const;
  // Cell 1 against cell 0.
  std::optional<GroupContrast> contrast(const Partition& groups) const;

 private:
  class Data;
  std::unique_ptr<const Data> data_;
};

}  // namespace episweep
