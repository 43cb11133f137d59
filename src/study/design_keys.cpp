#include "study/design_keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "config/json.hpp"
#include "config/nearest.hpp"
#include "config/run_keys.hpp"
#include "episweep/error.hpp"

namespace episweep::study {
namespace {

// The keys of `run` that mean something without files.
constexpr auto kAnalysisKeys = std::to_array<std::string_view>(
    {"covariates", "maf", "mind", "geno", "require", "method", "missing", "em_iterations", "aft_distribution",
     "censored_residual", "raft_bounds", "orders", "folds", "repeats", "permutations", "permutation_null"});

bool has_key(const Keys& keys, const std::string& name) {
  return std::ranges::contains(keys, name, &Key::name);
}

std::string remedy_for_unknown(const std::string& name, const Keys& keys) {
  Options options;
  Scenario scenario;
  Analysis analysis{};
  if (has_key(option_keys(options), name)) return "Move it to the top level of the design.";
  if (has_key(data_keys(scenario), name)) return "Move it to `simulate` or `scenarios`.";
  if (has_key(analysis_keys(analysis), name)) return "Move it to `run` or to an entry of `methods`.";
  Items names(keys.size());
  std::ranges::transform(keys, names.begin(), &Key::name);
  const std::optional<std::string> meant = nearest(name, names);
  return meant ? fmt::format("Did you mean `{}`?", *meant)
               : fmt::format("Use one of: {}.", fmt::join(names, ", "));
}

}  // namespace

Keys data_keys(Scenario& scenario) {
  Keys keys = scenario_keys(scenario);
  std::erase_if(
      keys, [](const Key& key) { return key.name == "seed" || key.name == "out" || key.name == "force"; });
  return keys;
}

Keys analysis_keys(Analysis& analysis) {
  Keys keys = run_keys(analysis.config);
  std::erase_if(keys, [](const Key& key) { return !std::ranges::contains(kAnalysisKeys, key.name); });
  keys.push_back({.name = "unmasked", .member = member(analysis.unmasked), .help = {}});
  return keys;
}

Settings read_keys(const JsonObject& object, const Keys& keys) {
  for (const auto& entry : object.json.items()) {
    if (has_key(keys, entry.key())) continue;
    throw InputError(fmt::format("{}: unknown key `{}`. {}", object.place, entry.key(),
                                 remedy_for_unknown(entry.key(), keys)));
  }
  return settings_in(object.json, keys, object.file, object.place);
}

}  // namespace episweep::study
