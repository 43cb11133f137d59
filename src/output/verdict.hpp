#pragma once

#include <algorithm>
#include <vector>

#include "episweep/results.hpp"

// What the summary and the report may claim.
namespace episweep {

// What the permutation test says.
enum class Significance { untested, too_few_permutations, absent, present };

inline Significance significance(const Results& results) {
  if (!results.p_value) return Significance::untested;
  if (*results.p_value <= kSignificanceLevel) return Significance::present;
  const double least_p = 1.0 / static_cast<double>(1 + results.permuted_cv_test.size());
  return least_p > kSignificanceLevel ? Significance::too_few_permutations : Significance::absent;
}

inline bool shows_interaction(const Model& model) {
  return model.details && model.details->shows_interaction();
}

inline bool passes_only_with_linked_pair(const Model& model) {
  return model.details && model.details->passes_interaction_tests() && model.details->has_linked_pair();
}

// The models but the best that pass the interaction test, clearest first. A true pair often hides in a best
// model that has a variant too many, or loses to a strong main effect.
inline std::vector<const Model*> other_interactions(const Results& results) {
  std::vector<const Model*> passing;
  for (const OrderResult& order : results.orders) {
    for (const Model& model : order.top) passing.push_back(&model);
    if (!std::ranges::contains(order.top, order.best.variants, &Model::variants))
      passing.push_back(&order.best);
  }
  std::erase_if(passing, [&](const Model* model) {
    return !shows_interaction(*model) || model->variants == results.best.variants;
  });
  std::ranges::stable_sort(passing, {},
                           [](const Model* model) { return model->details->interaction->log10_adjusted_p; });
  return passing;
}

inline bool has_evidence_of_interaction(const Results& results) {
  return significance(results) == Significance::present && shows_interaction(results.best);
}

// How the cautious interaction test differs from the first.
inline const char* caution_text(TraitKind kind) {
  return kind == TraitKind::quantitative ? "on the trait's normal scores" : "without the thin cells";
}

}  // namespace episweep
