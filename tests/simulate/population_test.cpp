#include "simulate/population.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "simulate/draw_cohort.hpp"

namespace episweep {
namespace {

// Model 6 of configs/studies/models/velez.json, whose prevalence is 0.5485 and heritability 0.2.
Scenario published_model() {
  Scenario scenario;
  scenario.variants = 2;
  scenario.causal_maf = 0.2;
  scenario.penetrance = {0.428, 0.757, 0.812, 0.788, 0.132, 0.044, 0.559, 0.548, 0.373};
  return scenario;
}

TEST(Population, PrevalenceAndHeritabilityAreThePublishedOnes) {
  EXPECT_NEAR(prevalence(published_model()), 0.5485, 1e-4);
  EXPECT_NEAR(heritability(published_model()), 0.2, 1e-3);
}

// Genotypes are drawn given the class, so the classes mix into a population in Hardy-Weinberg proportions
// only at the true prevalence.
TEST(Population, ASampleAtThePrevalenceShowsTheTableAndItsHeritability) {
  Scenario scenario = published_model();
  scenario.cases = 109'700;
  scenario.controls = 90'300;
  const Cohort cohort = draw_cohort(scenario);
  const std::vector<std::uint8_t> first = cohort.variables[0].unpacked();
  const std::vector<std::uint8_t> second = cohort.variables[1].unpacked();
  std::array<double, 9> subjects{};
  std::array<double, 9> cases{};
  for (int i = 0; i < cohort.subjects(); ++i) {
    ++subjects.at(3 * first[i] + second[i]);
    cases.at(3 * first[i] + second[i]) += cohort.phenotype.is_case[i];
  }
  const std::array genotype_shares = {0.64, 0.32, 0.04};
  double variance = 0;
  for (int cell = 0; cell < 9; ++cell) {
    const double share = subjects[cell] / cohort.subjects();
    const double risk = cases[cell] / subjects[cell];
    EXPECT_NEAR(share, genotype_shares[cell / 3] * genotype_shares[cell % 3], 0.003);
    EXPECT_NEAR(risk, scenario.penetrance[cell], 2 / std::sqrt(subjects[cell]));
    variance += share * (risk - 0.5485) * (risk - 0.5485);
  }
  EXPECT_NEAR(variance / (0.5485 * (1 - 0.5485)), 0.2, 0.005);
}

}  // namespace
}  // namespace episweep
