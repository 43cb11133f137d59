#include "fit/phenotypes.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace episweep::test {

NullFit fit_family(const std::string& family, const Phenotype& phenotype) {
  if (family == "linear") return fit_linear(phenotype);
  if (family == "logistic") return fit_logistic(phenotype);
  if (family == "cox") return fit_cox(phenotype);
  const auto distribution = std::ranges::find(kAftFamilies, family) - kAftFamilies.begin();
  return fit_aft(phenotype, static_cast<AftDistribution>(distribution), CensoredResidual::raw);
}

Phenotype survival(std::vector<double> times, std::vector<std::uint8_t> events) {
  return {TraitKind::survival, "days", std::move(events), std::move(times), {}, {}};
}

Phenotype random_survival(int subjects, double effect) {
  std::mt19937_64 random(7);
  std::normal_distribution<double> normal;
  std::exponential_distribution<double> exponential;
  Phenotype phenotype = survival({}, {});
  Covariate age{"age", {}, {}};
  Covariate site{"site", {"east", "north", "south"}, {}};
  for (int subject = 0; subject < subjects; ++subject) {
    age.values.push_back(normal(random));
    site.values.push_back(subject % 3);
    const double failure = exponential(random) / std::exp(effect * age.values.back());
    const double censoring = 2 * exponential(random);
    phenotype.values.push_back(std::min(failure, censoring));
    phenotype.is_case.push_back(failure < censoring ? 1 : 0);
  }
  phenotype.covariates = {age, site};
  return phenotype;
}

void give_level(Phenotype& phenotype, const std::string& level, const std::vector<int>& subjects) {
  Covariate& site = phenotype.covariates[1];
  const auto place = site.levels.insert(std::ranges::lower_bound(site.levels, level), level);
  const auto index = static_cast<double>(place - site.levels.begin());
  for (double& value : site.values) value += value >= index ? 1 : 0;
  for (const int subject : subjects) site.values[subject] = index;
}

}  // namespace episweep::test
