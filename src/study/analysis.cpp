#include "study/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "config/methods.hpp"
#include "config/run_keys.hpp"
#include "episweep/error.hpp"
#include "search/tiles.hpp"
#include "study/design_keys.hpp"

namespace episweep::study {
namespace {

constexpr std::size_t kMaxMethods = 100;
constexpr int kOrderWithoutLoci = 2;

void check_trait_suits(Method method, TraitKind trait) {
  const bool suits =
      method == Method::gmdr || (trait == TraitKind::survival ? facts_of(method).times != TimeUse::none
                                                              : method == default_method(trait, false));
  if (suits) return;
  throw InputError(
      fmt::format("`method` {} does not suit the simulated `trait`. Change that, or set `method` to {}.",
                  facts_of(method).name, facts_of(default_method(trait, false)).name));
}

Config resolved_config(Settings settings, Analysis& analysis, TraitKind trait) {
  // The conditions of other keys read these, which name the columns of a simulated table.
  settings["table"].items = Items{"simulated.tsv"};
  if (trait == TraitKind::survival) {
    settings["time"].items = Items{analysis.config.time = "time"};
    settings["event"].items = Items{"event"};
  }
  apply_settings(settings, analysis_keys(analysis));
  const Method method =
      analysis.config.method.value_or(default_method(trait, !analysis.config.covariates.empty()));
  check_trait_suits(method, trait);

  Config config = make_config(settings);
  config.method = method;
  config.missing = config.missing.value_or(default_policy(method));
  config.top = 1;
  config.backend = BackendChoice::cpu;
  config.threads = 1;
  validate(config);
  return config;
}

// `"cox": {}` would report the default method's power under that name.
void check_name(Analysis& analysis, const Settings& own) {
  for (const Key& key : analysis_keys(analysis)) {
    const bool is_named = (key.name == "method" || key.name == "missing") && !own.contains(key.name);
    const std::optional<int> choice =
        is_named ? find_choice(analysis.name, key.member.choices) : std::nullopt;
    if (!choice || key.member.get() == Items{key.member.choices[*choice]}) continue;
    throw InputError(fmt::format(
        R"(Method '{0}' has `{1}` {2}, because a name sets no key. Add "{1}": "{3}" to it, or rename it.)",
        analysis.name, key.name, key.member.get().front(), key.member.choices[*choice]));
  }
}

Analysis make_analysis(const std::string& name, const Settings& settings, TraitKind trait) {
  Analysis analysis{name, {}, settings.contains("orders") && settings.at("orders").items};
  try {
    analysis.config = resolved_config(settings, analysis, trait);
  } catch (const InputError& error) {
    throw InputError(fmt::format("In method '{}': {}", name, error.what()));
  }
  return analysis;
}

std::string misfit(const Config& config, const Scenario& scenario) {
  if (!config.covariates.empty() && !(scenario.covariate_effect && config.covariates == Items{"z"})) {
    return "`covariates` can only be z, which needs a `covariate_effect`. Give one, even 0, or remove "
           "`covariates`";
  }
  const int order = config.orders.back();
  if (order > std::min(kMaxOrder, scenario.variants) || !count_combinations(scenario.variants, order)) {
    return fmt::format("order {} of {} `variants` cannot be searched. Change `orders` or `variants`", order,
                       scenario.variants);
  }
  const int smallest = scenario.trait == TraitKind::two_class ? std::min(scenario.cases, scenario.controls)
                                                              : scenario.subjects();
  if (smallest < config.folds) {
    return fmt::format("{} subjects cannot fill {} `folds`. Lower `folds`, or raise `cases` and `controls`",
                       smallest, config.folds);
  }
  return {};
}

}  // namespace

Config Analysis::config_for(const Scenario& scenario) const {
  Config search = config;
  search.seed = scenario.seed;
  if (!has_orders) search.orders = {scenario.loci() > 0 ? scenario.loci() : kOrderWithoutLoci};
  return search;
}

std::string Analysis::flags() const {
  Analysis own = *this;
  Analysis defaults{};
  // Format 1 of the journal omits the default that it began with.
  own.config.censored_residual.reset();
  if (has_aft_method(config) && get_censored_residual(config) == CensoredResidual::expected)
    own.config.censored_residual = CensoredResidual::expected;
  if (has_orders) defaults.config.orders.clear();
  return changed_flags(analysis_keys(own), analysis_keys(defaults));
}

std::vector<Analysis> read_analyses(const JsonObject& shared, const JsonObject& methods, TraitKind trait) {
  if (methods.json.size() > kMaxMethods) {
    throw InputError(fmt::format("{} has more than the limit of {} entries. Split the design.", methods.place,
                                 kMaxMethods));
  }
  Analysis unused{};
  const Keys keys = analysis_keys(unused);
  const Settings shared_settings = read_keys(shared, keys);
  if (methods.json.empty()) return {make_analysis("default", shared_settings, trait)};
  std::vector<Analysis> analyses;
  for (const auto& entry : methods.json.items()) {
    const Settings own = read_keys(methods.part(entry.key()), keys);
    Settings settings = own;
    settings.insert(shared_settings.begin(), shared_settings.end());
    check_name(analyses.emplace_back(make_analysis(entry.key(), settings, trait)), own);
  }
  return analyses;
}

void check_suits(const Analysis& analysis, const GridPoint& point) {
  if (const std::string cause = misfit(analysis.config_for(point.scenario), point.scenario); !cause.empty()) {
    throw InputError(fmt::format("For method '{}' in {}, {}.", analysis.name, point.description(), cause));
  }
}

}  // namespace episweep::study
