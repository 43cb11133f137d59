#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cohort/folds.hpp"
#include "cohort/variable.hpp"
#include "risk/risk_scores.hpp"
#include "score/study.hpp"
#include "search/combination.hpp"
#include "search/tiles.hpp"

namespace episweep {

// What every backend searches. It refers to the variables and risk scores, which must outlive it.
//
// Tiles name variables by *position*: those with the most subjects outside their commonest level come first.
// A prefix then ends in a combination's rarest variable, which is the one whose subjects a screen visits.
// Required variables come after all others.
class Problem {
 public:
  // If `required` names any variables, every combination holds at least one of them.
  Problem(std::span<const Variable> variables, const RiskScores& risk, const Folds& folds, int em_iterations,
          std::span<const int> required = {});
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;

  const Study& study() const { return study_; }
  const RiskScores& risk() const { return risk_; }
  std::span<const std::uint16_t> fold_of() const { return fold_of_; }
  Folds folds() const;
  std::span<const int> required() const { return required_; }
  bool has_missing() const { return has_missing_; }

  std::span<const Variable> variables() const { return variables_; }
  int size() const { return static_cast<int>(variables_.size()); }
  std::span<const std::int32_t> variable_at() const { return variable_at_; }
  const Variable& at(int position) const { return variables_[variable_at_[position]]; }

  TileCursor tiles(int order) const { return {size(), order, first_required_}; }
  // Nothing if the number needs more than 63 bits.
  std::optional<std::uint64_t> combinations(int order) const {
    return count_combinations(size(), order, first_required_);
  }
  // The cells of the largest table of an order, patterns of missing genotypes included.
  std::uint64_t max_cells(int order) const;

 private:
  std::span<const Variable> variables_;
  const RiskScores& risk_;
  std::vector<std::uint16_t> fold_of_;
  std::vector<std::int32_t> variable_at_;
  std::vector<int> required_;
  int first_required_;
  bool has_missing_;
  Study study_;
};

}  // namespace episweep
