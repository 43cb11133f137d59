#include "cohort/missing_policy.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "cohort/drop.hpp"
#include "cohort/filters.hpp"
#include "cohort/missingness.hpp"

namespace episweep {
namespace {

void drop_incomplete_subjects(Cohort& cohort) {
  constexpr std::string_view kRemedy = "Set `missing` to em or available, or lower `geno`";
  const std::vector<int> missing = missing_per_subject(cohort);
  drop_subjects(cohort, "with a missing genotype", kRemedy,
                [&](int subject) { return missing[subject] > 0; });
  drop_constant_variables(cohort, kRemedy);
}

Variable with_missing_as_level(const Variable& variable) {
  std::vector<std::string> level_names = variable.level_names();
  level_names.emplace_back(kMissingLevel);
  return {variable.name(), std::move(level_names), variable.unpacked(), variable.kind()};
}

Variable with_missing_as_mode(const Variable& variable) {
  const auto missing = static_cast<std::uint8_t>(variable.levels());
  const auto mode = static_cast<std::uint8_t>(variable.commonest_level());
  std::vector<std::uint8_t> states = variable.unpacked();
  for (std::uint8_t& state : states) state = state == missing ? mode : state;
  return {variable.name(), variable.level_names(), states, variable.kind()};
}

void warn_of_unequal_missingness(const Cohort& cohort) {
  if (cohort.cases() == 0 || cohort.controls() == 0) return;
  const MissingnessByClass found = compare_missingness(cohort);
  if (!found.differs_overall && found.differs_at.empty()) return;
  std::string where =
      fmt::format("{:.2f}% against {:.2f}% of all calls", 100 * found.in_cases, 100 * found.in_controls);
  if (!found.differs_at.empty()) {
    where += fmt::format(", and clearly at {} of {} variants, first at {}", found.differs_at.size(),
                         cohort.variables.size(), cohort.variables[found.differs_at.front()].name());
  }
  spdlog::warn(
      "Missingness differs between {}: {}. `category` and `mode` turn that into false associations. Set "
      "`missing` to em or available.",
      cohort.phenotype.kind == TraitKind::survival ? "subjects with and without an event"
                                                   : "cases and controls",
      where);
}

void replace_missing(Cohort& cohort, Variable (*replace)(const Variable&), std::string_view replacement) {
  warn_of_unequal_missingness(cohort);
  std::int64_t calls = 0;
  for (Variable& variable : cohort.variables) {
    calls += variable.missing();
    if (variable.missing() > 0) variable = replace(variable);
  }
  if (calls > 0) spdlog::info("Replaced {} missing genotypes with {}", calls, replacement);
}

}  // namespace

void apply_missing_policy(Cohort& cohort, MissingPolicy policy) {
  switch (policy) {
    case MissingPolicy::complete:
      drop_incomplete_subjects(cohort);
      break;
    case MissingPolicy::category:
      replace_missing(cohort, with_missing_as_level, "a level of their own");
      break;
    case MissingPolicy::mode:
      replace_missing(cohort, with_missing_as_mode, "the variant's commonest genotype");
      break;
    case MissingPolicy::available:
    case MissingPolicy::em:
      break;
  }
}

}  // namespace episweep
