#pragma once

#include <optional>
#include <vector>

#include "fit/newton.hpp"

namespace episweep {

// Fits models within one likelihood. A model is a list of terms, and a term is the indices of the parameters
// to which its coefficient is added.
class Submodels {
 public:
  using Terms = std::vector<std::vector<int>>;

  // The likelihood must outlive this object.
  Submodels(Likelihood& likelihood, Index parameters, int subjects);

  // The terms that tell something beyond the earlier ones. Their number is the model's rank.
  Terms independent(const Terms& terms) const;
  // Of independent terms; see `approach_limit`.
  std::optional<Maximum> fit(const Terms& terms) const;

 private:
  class Restricted;

  Likelihood& likelihood_;
  int subjects_;
  // Every fit starts at zero, and a pass over the subjects may be dear.
  double value_at_zero_;
  Derivatives at_zero_;
};

}  // namespace episweep
