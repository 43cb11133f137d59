#include "cohort/phenotype.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>
#include <utility>

#include "cohort/subset.hpp"

namespace episweep {
namespace {

void drop_unused_levels(Covariate& covariate) {
  const std::set<int> distinct(covariate.values.begin(), covariate.values.end());
  const std::vector<int> used(distinct.begin(), distinct.end());
  keep_only(covariate.levels, used);
  for (double& value : covariate.values) value = std::ranges::lower_bound(used, value) - used.begin();
}

}  // namespace

std::string Phenotype::summary() const {
  if (kind == TraitKind::quantitative) return fmt::format("{} subjects", subjects());
  if (kind == TraitKind::survival) return fmt::format("{} subjects with {} events", subjects(), cases());
  return fmt::format("{} cases and {} controls", cases(), subjects() - cases());
}

bool Phenotype::has_contrast() const {
  if (kind == TraitKind::quantitative)
    return std::ranges::adjacent_find(values, std::not_equal_to{}) != values.end();
  return cases() > 0 && (kind == TraitKind::survival || cases() < subjects());
}

std::vector<bool> Phenotype::find_separated_subjects() const {
  std::vector<bool> is_separated(subjects());
  // Removing one covariate's level can leave a level of another without cases.
  for (bool has_changed = !is_case.empty(); std::exchange(has_changed, false);) {
    for (const Covariate& covariate : covariates) {
      const std::size_t max_level_count = covariate.levels.empty() ? 2 : covariate.levels.size();
      std::map<double, std::array<int, 2>> class_counts;
      for (int i = 0; i < subjects() && class_counts.size() <= max_level_count; ++i) {
        if (!is_separated[i]) ++class_counts[covariate.values[i]][is_case[i]];
      }
      if (class_counts.size() > max_level_count) continue;  // a measurement
      for (int i = 0; i < subjects(); ++i) {
        if (is_separated[i]) continue;
        const auto [control_count, case_count] = class_counts.at(covariate.values[i]);
        if (case_count == 0 || (control_count == 0 && kind == TraitKind::two_class))
          is_separated[i] = has_changed = true;
      }
    }
  }
  // Such a covariate copies the outcome, which the null model reports as an error.
  const auto separated_count = std::ranges::count(is_separated, true);
  const bool copies_event = kind == TraitKind::survival && separated_count == subjects() - cases();
  if (2 * separated_count > subjects() || copies_event) is_separated.assign(subjects(), false);
  return is_separated;
}

void Phenotype::keep(std::span<const int> positions) {
  keep_only(is_case, positions);
  keep_only(values, positions);
  keep_only(entry, positions);
  for (Covariate& covariate : covariates) {
    keep_only(covariate.values, positions);
    if (!covariate.levels.empty()) drop_unused_levels(covariate);
  }
}

}  // namespace episweep
