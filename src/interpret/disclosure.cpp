#include "interpret/disclosure.hpp"

#include <charconv>
#include <format>

namespace episweep {
namespace {

void suppress_model_values(Model& model, TraitKind kind) {
  if (!model.details) return;
  for (Cell& cell : model.details->cells) suppress_subject_values(cell.outcomes);
  for (RiskGroup* group : {&model.details->high, &model.details->low}) {
    suppress_subject_values(group->outcomes);
    if (group->outcomes.subjects >= kMinDisclosedSubjectCount) continue;
    group->curve.clear();
    if (kind == TraitKind::quantitative) model.details->effect.reset();
  }
}

}  // namespace

void suppress_subject_values(Outcomes& outcomes) {
  if (outcomes.subjects < kMinDisclosedSubjectCount) {
    outcomes.mean = outcomes.standard_deviation = outcomes.median_survival = std::nullopt;
  } else if (outcomes.median_survival) {
    const std::string text = std::format("{:.1e}", *outcomes.median_survival);
    std::from_chars(text.data(), text.data() + text.size(), *outcomes.median_survival);
  }
}

void suppress_subject_values(Results& results) {
  suppress_model_values(results.best, results.trait_kind);
  for (OrderResult& order : results.orders) {
    suppress_model_values(order.best, results.trait_kind);
    for (Model& model : order.top) suppress_model_values(model, results.trait_kind);
  }
}

}  // namespace episweep
