#include "output/results_json.hpp"

#include <fstream>

#include "config/json.hpp"
#include "config/run_keys.hpp"
#include "output/json_parts.hpp"

namespace episweep {

// nlohmann/json finds these by argument-dependent lookup, which does not see into an unnamed namespace.
static void to_json(Json& json, const FoldWinner& winner) {
  json = {{"variants", winner.variants}, {"train", winner.train}};
}

static void to_json(Json& json, const RatioTest& test) {
  json = {{"statistic", test.statistic},
          {"df", test.df},
          {"log10_p", test.log10_p},
          {"log10_adjusted_p", test.log10_adjusted_p}};
}

static void to_json(Json& json, const SurvivalStep& step) {
  json = {{"time", step.time}, {"survival", step.survival}, {"at_risk", step.at_risk}};
}

static void to_json(Json& json, const Coefficient& coefficient) {
  json = {{"name", coefficient.name},
          {"estimate", coefficient.estimate},
          {"standard_error", coefficient.standard_error}};
}

static void to_json(Json& json, const NullModel& model) {
  json = {
      {"family", model.family},        {"coefficients", model.coefficients},     {"dropped", model.dropped},
      {"scale", or_null(model.scale)}, {"log_likelihood", model.log_likelihood}, {"converged", true},
      {"iterations", model.iterations}};
}

namespace {

Json variant_json(const std::string& name, const VariantDetails& variant) {
  return {{"name", name},
          {"factor", variant.is_factor},
          {"chromosome", variant.locus ? Json(variant.locus->chromosome) : Json()},
          {"position", variant.locus ? Json(variant.locus->position) : Json()},
          {"genotypes", variant.genotypes},
          {"commonest", variant.genotypes[variant.commonest]},
          {"own_effect", or_null(variant.own_effect)},
          {"information", variant.information}};
}

Json pair_json(const Model& model, const PairDetails& pair) {
  return {{"variants", std::array{model.variants[pair.variants[0]], model.variants[pair.variants[1]]}},
          {"r2", or_null(pair.r2)},
          {"distance", or_null(pair.distance)},
          {"information_gain", pair.information_gain}};
}

Json cell_json(const ModelDetails& details, const Cell& cell, TraitKind kind) {
  Json json;
  json["genotypes"] = details.genotypes_of(cell);
  json["risk"] = cell.high ? "high" : "low";
  json.update(outcomes_json(cell.outcomes, kind));
  if (kind != TraitKind::two_class) return json;
  json["em_cases"] = cell.completed ? Json(cell.completed->cases) : Json();
  json["em_controls"] = cell.completed ? Json(cell.completed->controls) : Json();
  json["odds_ratio"] = or_null(cell.odds_ratio);
  return json;
}

Json group_json(const RiskGroup& group, TraitKind kind) {
  Json json = outcomes_json(group.outcomes, kind);
  if (kind == TraitKind::survival) json["curve"] = group.curve.empty() ? Json() : Json(group.curve);
  return json;
}

// An ordered object copies its members when it grows, so the large ones are filled in last.
Json details_json(const Model& model, TraitKind kind) {
  const ModelDetails& details = *model.details;
  Json json = {{"interaction", or_null(details.interaction)},
               {"cautious_interaction", or_null(details.cautious_interaction)},
               {"effect", or_null(details.effect)},
               {"information", details.information},
               {"information_gain", details.information_gain},
               {"proxy_group", or_null(details.proxy_group)},
               {"high", group_json(details.high, kind)},
               {"low", group_json(details.low, kind)},
               {"variants", Json::array()},
               {"pairs", Json::array()},
               {"cells", Json::array()}};
  for (std::size_t i = 0; i < details.variants.size(); ++i) {
    json["variants"].push_back(variant_json(model.variants[i], details.variants[i]));
  }
  for (const PairDetails& pair : details.pairs) json["pairs"].push_back(pair_json(model, pair));
  for (const Cell& cell : details.cells) json["cells"].push_back(cell_json(details, cell, kind));
  return json;
}

Json model_json(const Model& model, TraitKind kind) {
  Json json = {{"variants", model.variants}, {"typed", model.typed}, {"cvc", model.cvc},
               {"train", model.train},       {"test", model.test},   {"overall", model.overall}};
  if (model.adjusted_p) json["adjusted_p"] = *model.adjusted_p;
  json["details"] = model.details ? details_json(model, kind) : Json();
  return json;
}

std::string new_line(int depth) { return '\n' + std::string(kJsonIndent * depth, ' '); }

void write_nested(std::string& text, const Json& json, int depth) {
  const std::string lines = json_text(json);
  const std::string line_end = new_line(depth);
  for (std::size_t start = 0; start < lines.size();) {
    const std::size_t end = lines.find('\n', start);
    if (start > 0) text += line_end;
    text.append(lines, start, end - start);
    start = end + 1;
  }
}

// As a tree, a long top list would take five times the memory of its text. So this writes `object` as
// json_text would at `depth`, with one more member: a list whose items `write_item` adds one at a time.
template <typename Item, typename WriteItem>
void write_with_list(std::string& text, Json object, int depth, const char* name,
                     const std::vector<Item>& items, WriteItem write_item) {
  object[name] = Json::array();
  write_nested(text, object, depth);
  const std::string closing = text.substr(text.rfind(']'));
  text.resize(text.size() - closing.size());
  for (const Item& item : items) {
    text += &item == items.data() ? "" : ",";
    text += new_line(depth + 2);
    write_item(item, depth + 2);
  }
  text += items.empty() ? closing : new_line(depth + 1) + closing;
}

void write_order(std::string& text, const OrderResult& result, TraitKind kind, int depth) {
  const Json json = {{"order", result.order},
                     {"combinations", result.combinations},
                     {"best", model_json(result.best, kind)},
                     {"cv_train", result.cv_train},
                     {"cv_test", result.cv_test},
                     {"fold_winners", result.fold_winners}};
  write_with_list(text, json, depth, "top", result.top,
                  [&](const Model& model, int inner) { write_nested(text, model_json(model, kind), inner); });
}

}  // namespace

std::string results_json(const Results& results, Config config, const std::string& fingerprint,
                         const Provenance& provenance) {
  const BuildInfo& program = provenance.program;
  Json root = {{"format", kResultsFormat},
               {"fingerprint", fingerprint},
               {"program",
                {{"version", program.version},
                 {"commit", program.commit},
                 {"simd_targets", program.simd_targets},
                 {"gpu_architectures", program.gpu_architectures}}},
               {"inputs", provenance.inputs},
               {"config", keys_as_json(run_keys(config))},
               {"warnings", results.warnings},
               {"samples", results.samples},
               {"trait_kind", results.trait_kind},
               {"score", results.score},
               {"null_model", or_null(results.null_model)}};
  if (results.p_value) {
    root["p_value"] = *results.p_value;
    root["permuted_cv_test"] = results.permuted_cv_test;
  }
  root["best"] = model_json(results.best, results.trait_kind);
  std::string text;
  write_with_list(
      text, std::move(root), 0, "orders", results.orders,
      [&](const OrderResult& order, int depth) { write_order(text, order, results.trait_kind, depth); });
  text += '\n';
  return text;
}

std::string stored_fingerprint(const std::filesystem::path& file) {
  if (!std::filesystem::is_regular_file(file)) return "";
  try {
    const auto is_wanted = [](int /*depth*/, Json::parse_event_t event, const Json& parsed) {
      return event != Json::parse_event_t::key || parsed == "fingerprint";
    };
    return Json::parse(std::ifstream(file), is_wanted).at("fingerprint");
  } catch (const Json::exception&) {
    return "";
  }
}

}  // namespace episweep
