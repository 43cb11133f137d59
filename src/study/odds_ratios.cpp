#include "study/odds_ratios.hpp"

#include <algorithm>
#include <cmath>

#include "cpu/exact_scorer.hpp"
#include "interpret/outcomes.hpp"
#include "simulate/population.hpp"

namespace episweep::study {
namespace {

constexpr int kMostLociWithOddsRatios = 3;

std::optional<double> finite_log(double ratio) {
  return std::isfinite(std::log(ratio)) ? std::optional(std::log(ratio)) : std::nullopt;
}

// Without covariates, the positive subjects of every case/control method are the cases.
std::vector<Cell> cells_with_odds_ratios(const Problem& problem, const Combination& combination) {
  ExactScorer scorer(problem, problem.max_cells(combination.order));
  scorer.fit(combination);
  std::vector<Cell> cells;
  for (const FittedCell& fitted : scorer.cells()) {
    Cell& cell = cells.emplace_back(Cell{fitted.levels});
    cell.outcomes.cases = static_cast<int>(fitted.counts[1]);
    cell.outcomes.subjects = static_cast<int>(fitted.counts[0] + fitted.counts[1]);
    if (const auto& counts = fitted.completed_counts)
      cell.completed = {.cases = (*counts)[1], .controls = (*counts)[0]};
  }
  add_odds_ratios(cells);
  return cells;
}

// Nothing for a cell of the policy `category` that stands for missing calls.
std::optional<int> penetrance_index(const Problem& problem, const Combination& combination,
                                    const Cell& cell) {
  int index = 0;
  for (int locus = 0; locus < combination.order; ++locus) {
    const Variable& variable = problem.variables()[combination.variables[locus]];
    const std::optional<int> minor_alleles =
        find_choice(variable.level_names()[cell.levels[locus]], {"0", "1", "2"});
    if (!minor_alleles) return std::nullopt;
    index = 3 * index + *minor_alleles;
  }
  return index;
}

}  // namespace

bool has_odds_ratios(const Scenario& scenario) {
  return scenario.trait == TraitKind::two_class && scenario.loci() > 0 &&
         scenario.loci() <= kMostLociWithOddsRatios;
}

LogOddsRatios true_log_odds_ratios(const Scenario& scenario) {
  const double population_odds = prevalence(scenario) / (1 - prevalence(scenario));
  LogOddsRatios ratios(scenario.penetrance.size());
  std::ranges::transform(scenario.penetrance, ratios.begin(),
                         [&](double chance) { return finite_log(chance / (1 - chance) / population_odds); });
  return ratios;
}

LogOddsRatios estimate_log_odds_ratios(const Problem& problem, const Items& causal) {
  LogOddsRatios ratios(std::lround(std::pow(3, causal.size())));
  Combination combination;
  for (const std::string& name : causal) {
    const auto found = std::ranges::find(problem.variables(), name, &Variable::name);
    if (found == problem.variables().end()) return ratios;
    combination.insert(static_cast<int>(found - problem.variables().begin()));
  }
  for (const Cell& cell : cells_with_odds_ratios(problem, combination)) {
    const std::optional<int> index = penetrance_index(problem, combination, cell);
    if (index && cell.odds_ratio) ratios[*index] = finite_log(cell.odds_ratio->estimate);
  }
  return ratios;
}

}  // namespace episweep::study
