#pragma once

#include <array>
#include <vector>

#include "simulate/scenario.hpp"

// What a scenario's penetrance table, which must not be empty, says of the population.
namespace episweep {

std::array<double, 3> hardy_weinberg(double maf);

// The share of the population that is in this class and in each cell of the table.
std::vector<double> population_shares(const Scenario& scenario, bool is_case);

double prevalence(const Scenario& scenario);

// The share of the variance of being a case that the genotypes explain.
double heritability(const Scenario& scenario);

}  // namespace episweep
