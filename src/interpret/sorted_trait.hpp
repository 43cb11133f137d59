#pragma once

#include <memory>
#include <vector>

#include "cohort/phenotype.hpp"
#include "fit/cell_regression.hpp"
#include "fit/normal_scores.hpp"
#include "fit/subject_order.hpp"
#include "fit/timeline.hpp"

namespace episweep {

// A phenotype in canonical order, which for survival is by time, with the regressions on it.
class SortedTrait {
 public:
  explicit SortedTrait(const Phenotype& phenotype)
      : order_(canonical_order(phenotype)),
        phenotype_(reordered(phenotype, order_)),
        timeline_(phenotype_),
        regression_(phenotype_, timeline_) {
    if (phenotype_.kind != TraitKind::quantitative) return;
    scores_ = phenotype_;
    scores_.values = normal_scores(phenotype_.values);
    score_regression_ = std::make_unique<CellRegression>(scores_, timeline_);
  }

  const Phenotype& phenotype() const { return phenotype_; }
  const Timeline& timeline() const { return timeline_; }
  const CellRegression& regression() const { return regression_; }
  // Only for a quantitative trait.
  const CellRegression& regression_of_normal_scores() const { return *score_regression_; }

  // `cell_of(subject)` takes subjects by their place in the cohort.
  template <typename CellOf>
  Partition partition(int cells, CellOf cell_of) const {
    Partition sorted{cells, std::vector<int>(order_.size())};
    for (std::size_t i = 0; i < order_.size(); ++i) sorted.cell_of[i] = cell_of(order_[i]);
    return sorted;
  }

 private:
  std::vector<int> order_;
  Phenotype phenotype_;
  Timeline timeline_;
  CellRegression regression_;
  Phenotype scores_;
  std::unique_ptr<const CellRegression> score_regression_;
};

}  // namespace episweep
