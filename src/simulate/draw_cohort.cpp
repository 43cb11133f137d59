#include "simulate/draw_cohort.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "simulate/sampler.hpp"
#include "simulate/trait.hpp"

namespace episweep {
namespace {

void round_as_written(std::vector<double>& values) {
  for (double& value : values) {
    const std::string text = fmt::format("{:.{}g}", value, kTraitDigits);
    std::from_chars(text.data(), text.data() + text.size(), value);
  }
}

}  // namespace

Cohort draw_cohort(const Scenario& scenario) {
  Cohort cohort;
  cohort.phenotype = draw_phenotype(scenario);
  round_as_written(cohort.phenotype.values);
  for (Covariate& covariate : cohort.phenotype.covariates) round_as_written(covariate.values);
  for (int row = 1; row <= scenario.subjects(); ++row) cohort.ids.push_back(std::to_string(row));

  const Sampler sampler(scenario);
  std::vector<std::uint8_t> calls(sampler.groups() * Sampler::kGroup);
  for (int variant = 0; variant < scenario.variants; ++variant) {
    for (int group = 0; group < sampler.groups(); ++group) {
      std::ranges::copy(sampler.calls(variant, group), &calls[Sampler::kGroup * group]);
    }
    cohort.variables.emplace_back(variant_name(variant), Items{"0", "1", "2"},
                                  std::span(calls).first(scenario.subjects()));
  }
  return cohort;
}

}  // namespace episweep
