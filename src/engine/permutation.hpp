#pragma once

#include <vector>

#include "search/problem.hpp"

namespace episweep {

// One permutation of a problem, which follows from the seed and the permutation's number alone.
class Permutation {
 public:
  Permutation(const Problem& observed, const Config& config, int number);

  const Problem& problem() const { return *problem_; }

 private:
  RiskScores risk_;
  std::vector<Variable> variables_;
  std::optional<Problem> problem_;
};

}  // namespace episweep
