#include "simulate/population.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace episweep {

std::array<double, 3> hardy_weinberg(double maf) {
  return {(1 - maf) * (1 - maf), 2 * maf * (1 - maf), maf * maf};
}

std::vector<double> population_shares(const Scenario& scenario, bool is_case) {
  const std::array<double, 3> frequency = hardy_weinberg(scenario.causal_maf);
  std::vector<double> shares;
  for (const double penetrance : scenario.penetrance) {
    double share = is_case ? penetrance : 1 - penetrance;
    std::size_t digits = shares.size();
    for (int locus = 0; locus < scenario.loci(); ++locus, digits /= 3) share *= frequency[digits % 3];
    shares.push_back(share);
  }
  return shares;
}

double prevalence(const Scenario& scenario) {
  const std::vector<double> cases = population_shares(scenario, true);
  return std::ranges::fold_left(cases, 0.0, std::plus{});
}

double heritability(const Scenario& scenario) {
  const std::vector<double> cases = population_shares(scenario, true);
  const double mean = prevalence(scenario);
  const double mean_square = std::inner_product(cases.begin(), cases.end(), scenario.penetrance.begin(), 0.0);
  return std::max(0.0, mean_square - mean * mean) / (mean * (1 - mean));
}

}  // namespace episweep
