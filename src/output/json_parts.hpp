#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "episweep/details.hpp"
#include "episweep/trait_kind.hpp"

// What results.json and prediction.json have in common.
namespace episweep {

using Json = nlohmann::ordered_json;

NLOHMANN_JSON_SERIALIZE_ENUM(TraitKind, {{TraitKind::two_class, "case_control"},
                                         {TraitKind::quantitative, "quantitative"},
                                         {TraitKind::survival, "survival"}})

inline constexpr int kJsonIndent = 2;

inline std::string json_text(const Json& root) {
  return root.dump(kJsonIndent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline void to_json(Json& json, const Effect& effect) {
  const auto number = [](double value) { return std::isinf(value) ? Json("Infinity") : Json(value); };
  json = {{"estimate", number(effect.estimate)},
          {"ci_low", effect.interval ? number(effect.interval->low) : Json()},
          {"ci_high", effect.interval ? number(effect.interval->high) : Json()}};
}

inline Json outcomes_json(const Outcomes& outcomes, TraitKind kind) {
  Json json;
  json["subjects"] = outcomes.subjects;
  if (kind == TraitKind::two_class) {
    json["cases"] = outcomes.cases;
    json["controls"] = outcomes.controls();
  } else if (kind == TraitKind::quantitative) {
    json["mean"] = or_null(outcomes.mean);
    json["standard_deviation"] = or_null(outcomes.standard_deviation);
  } else {
    json["events"] = outcomes.cases;
    json["expected_events"] = outcomes.expected_events;
    json["median_survival"] = or_null(outcomes.median_survival);
  }
  return json;
}

}  // namespace episweep
