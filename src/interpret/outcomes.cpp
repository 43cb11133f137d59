#include "interpret/outcomes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "interpret/kaplan_meier.hpp"

namespace episweep {
namespace {

void add_moments(const std::vector<double>& ascending, const Partition& partition,
                 std::vector<Outcomes>& cells) {
  // A power of two loses no digits, and keeps the squares of any trait in range.
  const double unit = std::ldexp(1.0, std::ilogb(std::max(-ascending.front(), ascending.back())));
  const auto sum_by_cell = [&](auto term) {
    std::vector<double> sums(cells.size());
    for (std::size_t i = 0; i < ascending.size(); ++i) {
      if (const int cell = partition.cell_of[i]; cell != kNoCell)
        sums[cell] += term(ascending[i] / unit, cell);
    }
    return sums;
  };
  std::vector<double> means = sum_by_cell([](double value, int /*cell*/) { return value; });
  for (std::size_t cell = 0; cell < cells.size(); ++cell) means[cell] /= std::max(1, cells[cell].subjects);
  const std::vector<double> squares =
      sum_by_cell([&](double value, int cell) { return (value - means[cell]) * (value - means[cell]); });
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const int subjects = cells[cell].subjects;
    if (subjects > 0) cells[cell].mean = unit * means[cell];
    if (subjects > 1) cells[cell].standard_deviation = unit * std::sqrt(squares[cell] / (subjects - 1));
  }
}

CaseCounts typed_counts(const Cell& cell) {
  return {static_cast<double>(cell.outcomes.cases), static_cast<double>(cell.outcomes.controls())};
}

CaseCounts labelling_counts(const Cell& cell) { return cell.completed.value_or(typed_counts(cell)); }

CaseCounts total(const std::vector<Cell>& cells, CaseCounts (*counts_of)(const Cell&)) {
  CaseCounts sum;
  for (const Cell& cell : cells) {
    sum.cases += counts_of(cell).cases;
    sum.controls += counts_of(cell).controls;
  }
  return sum;
}

}  // namespace

std::vector<Outcomes> outcomes_by_cell(const SortedTrait& trait, const Partition& partition) {
  const Phenotype& phenotype = trait.phenotype();
  std::vector<Outcomes> cells(partition.cells);
  std::vector<std::array<int, 2>> by_class(1 + partition.cells);  // the first is for kNoCell
  for (std::size_t i = 0; i < partition.cell_of.size(); ++i)
    ++by_class[partition.cell_of[i] - kNoCell][phenotype.is_case.empty() ? 0 : phenotype.is_case[i]];
  for (int cell = 0; cell < partition.cells; ++cell) {
    const auto [others, cases] = by_class[cell - kNoCell];
    cells[cell].subjects = others + cases;
    cells[cell].cases = cases;
  }
  if (phenotype.kind == TraitKind::quantitative) add_moments(phenotype.values, partition, cells);
  if (phenotype.kind == TraitKind::survival) {
    const std::vector<CellSurvival> survival = kaplan_meier(trait, partition);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      cells[cell].expected_events = survival[cell].expected_events;
      cells[cell].median_survival = median_survival(survival[cell].steps);
    }
  }
  return cells;
}

Partition risk_groups(Partition table, const std::vector<Cell>& cells) {
  std::vector<int> group_of = {kNoCell};
  for (const Cell& cell : cells) group_of.push_back(cell.high ? 1 : 0);
  for (int& cell : table.cell_of) cell = group_of[cell - kNoCell];
  table.cells = 2;
  return table;
}

void add_odds_ratios(std::vector<Cell>& cells) {
  constexpr double kPublishedMargin = 1.96;
  const CaseCounts typed = total(cells, typed_counts);
  const CaseCounts all = total(cells, labelling_counts);
  if (typed.cases == 0 || typed.controls == 0) return;
  for (Cell& cell : cells) {
    const double p = labelling_counts(cell).cases / all.cases;
    const double q = labelling_counts(cell).controls / all.controls;
    if (p > 0 && q > 0) {
      const double spread = std::exp(kPublishedMargin *
                                     std::sqrt((1 - p) / (p * typed.cases) + (1 - q) / (q * typed.controls)));
      cell.odds_ratio = Effect{p / q, Interval{p / q / spread, p / q * spread}};
    } else if (p > 0 || q > 0) {
      cell.odds_ratio = Effect{p > 0 ? std::numeric_limits<double>::infinity() : 0};
    }
  }
}

}  // namespace episweep
