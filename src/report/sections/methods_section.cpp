#include <fmt/ranges.h>

#include <array>
#include <filesystem>

#include "config/methods.hpp"
#include "config/run_keys.hpp"
#include "output/verdict.hpp"
#include "report/page/names.hpp"
#include "report/page/page.hpp"
#include "report/page/table.hpp"
#include "report/sections/sections.hpp"

namespace episweep::report {
namespace {

// When a cell is high, in the order of the enumerators.
constexpr std::array<const char*, kMethods.size()> kCellRules = {
    "its ratio of cases to controls was at least that of the whole sample",
    "its mean linear-model residual was above that of the whole sample",
    "its null-model residuals had a positive sum",
    "it had more events than its risk sets predicted",
    "its Cox martingale residuals had a positive sum",
    "its mean Cox martingale residual was above that of the whole sample",
    "its standardised accelerated failure time residuals had a negative sum",
    "its share of negative accelerated failure time residuals was at least that of the whole sample",
    "its standardised accelerated failure time residuals, once bounded, had a negative sum",
    "its mean standardised accelerated failure time residual was below that of the whole sample"};

Markup missing_genotypes(const Config& config) {
  constexpr std::array kPolicies = {
      // in the order of the enumerators
      "Subjects with any missing genotype were excluded", "A missing genotype was treated as a further level",
      "A missing genotype was replaced by the variant’s commonest one",
      "Each combination used the subjects typed at all its variants",
      "Cells were labelled from tables completed by EM, and scored on the subjects typed at all their "
      "variants"};
  return markup(
      "{}{}.", kPolicies.at(static_cast<std::size_t>(*config.missing)),
      config.missing == MissingPolicy::em ? " (" + counted(config.em_iterations, "EM iteration") + ")" : "");
}

Markup search(const Findings& findings) {
  const Config& config = findings.config;
  const std::string_view scores = findings.score().meaning;
  std::uint64_t combinations = 0;
  for (const OrderResult& order : findings.results.orders) combinations += order.combinations;
  return markup(
      "We analysed {} by multifactor dimensionality reduction (episweep {}, method {}), "
      "searching all {} of order{} {} among {}{}. A cell was labelled high if {}. Scores were {}.{} {}",
      findings.cohort.phenotype.summary(), EPISWEEP_VERSION, findings.results.method,
      counted(combinations, "combination"), config.orders.size() > 1 ? "s" : "",
      fmt::to_string(fmt::join(config.orders, ", ")), counted(findings.cohort.variables.size(), "variable"),
      config.require.empty() ? "" : markup(" that hold one of {}", names(config.require, " or ")),
      kCellRules.at(static_cast<std::size_t>(*config.method)), scores.substr(0, scores.find(';')),
      config.covariates.empty() ? "" : markup(" The null model held {}.", names(config.covariates)),
      missing_genotypes(config));
}

Markup selection(const Config& config) {
  return markup(
      "In {}-fold cross-validation ({}), each fold’s winner had the highest training score, each order’s "
      "best model "
      "won the most folds, and the best order had the highest held-out score.",
      config.folds,
      config.fold_column.empty()
          ? markup("{}, seed {}", counted(config.repeats, "random partition"), config.seed)
          : markup("folds given by {}", name(config.fold_column)));
}

Markup tests(const Findings& findings) {
  const Config& config = findings.config;
  Markup text = "No permutation test was run.";
  if (findings.results.p_value) {
    text = markup(
        "Significance came from {} of the whole search (seed {}), under the null hypothesis of {}.",
        counted(config.permutations, "permutation"), config.seed,
        config.permutation_null == PermutationNull::association ? "no association" : "main effects alone");
  }
  if (config.orders.back() == 1) return text;
  const bool is_linear = findings.kind() == TraitKind::quantitative;
  constexpr std::array kRegressions = {"logistic", "linear", "Cox"};  // by kind of trait
  return text + markup(
                    " Interaction was tested by {} of the full cell model against all its "
                    "lower-order codominant terms{} in {} regression, with a Bonferroni adjustment for the "
                    "combinations of its order. A model that passed had to pass again {}{}.",
                    is_linear ? "the F test" : "the likelihood ratio",
                    findings.has_covariates() ? " and the covariates" : "",
                    kRegressions.at(static_cast<std::size_t>(findings.kind())), caution_text(findings.kind()),
                    is_linear ? "" : ", those expected to hold under 5 events or members of the rarer class");
}

// Reports get passed around, so they name the input files but not the directories.
Markup settings(Config config) {
  Table table;
  for (const Key& key : run_keys(config)) {
    Items items = key.member.get();
    const bool is_input = key.member.type == ItemType::path && key.name != "out";
    if (items.empty() || !key.only_if.holds() || !(key.identifies_job || is_input)) continue;
    if (is_input) {
      for (std::string& item : items) item = std::filesystem::path(item).filename();
    }
    table.start_row();
    table.text("Key", markup("<code>{}</code>", key.name));
    table.text("Value", names(items, ", "));
  }
  return table.html();
}

}  // namespace

Markup methods_section(const Findings& findings) {
  return markup("<p>{} {} {}</p><h3>Settings</h3>{}", search(findings), selection(findings.config),
                tests(findings), settings(findings.config));
}

}  // namespace episweep::report
