#include "interpret/interaction.hpp"

#include <algorithm>
#include <cmath>

#include "interpret/outcomes.hpp"

namespace episweep {
namespace {

// Treatment coding: a cell with a first level stands for the cells that agree with it on its other levels.
std::vector<CellSet> lower_order_terms(std::span<const Variable* const> variables, int cells) {
  std::vector<CellSet> terms;
  for (int cell = 0; cell < cells; ++cell) {
    CellSet term = {cell};
    int stride = 1;
    for (const Variable* variable : variables) {
      if (cell / stride % variable->levels() == 0) {
        const std::size_t before = term.size();
        for (std::size_t i = 0; i < before * (variable->levels() - 1); ++i) term.push_back(term[i] + stride);
      }
      stride *= variable->levels();
    }
    if (term.size() > 1) terms.push_back(std::move(term));
  }
  return terms;
}

std::optional<RatioTest> adjusted_test(const CellRegression& regression, const Partition& partition,
                                       std::span<const Variable* const> variables, std::uint64_t searched) {
  if (partition.cells > kMaxTestedCells) return std::nullopt;
  std::optional<RatioTest> test = regression.test(partition, lower_order_terms(variables, partition.cells));
  if (test) test->log10_adjusted_p = std::min(0.0, test->log10_p + std::log10(static_cast<double>(searched)));
  return test;
}

// A cell is thin if it would expect too few events, or too few of the rarer class, for the chi-square limit.
Partition without_thin_cells(const SortedTrait& trait, Partition partition) {
  constexpr std::int64_t kLeastExpected = 5;
  const std::vector<Outcomes> cells = outcomes_by_cell(trait, partition);
  Outcomes all;
  for (const Outcomes& cell : cells) {
    all.subjects += cell.subjects;
    all.cases += cell.cases;
  }
  const std::int64_t informative =
      trait.phenotype().kind == TraitKind::survival ? all.cases : std::min(all.cases, all.controls());
  for (int& cell : partition.cell_of) {
    if (cell != kNoCell && cells[cell].subjects * informative < kLeastExpected * all.subjects) cell = kNoCell;
  }
  return partition;
}

}  // namespace

Partition cells_of(const SortedTrait& trait, std::span<const Variable* const> variables) {
  Partition table{1, std::vector<int>(trait.phenotype().subjects())};
  for (const Variable* variable : variables) table.split(*variable);
  return trait.partition(table.cells, [&](int subject) { return table.cell_of[subject]; });
}

std::optional<RatioTest> test_highest_order(const SortedTrait& trait, const Partition& table,
                                            std::span<const Variable* const> variables,
                                            std::uint64_t searched) {
  return adjusted_test(trait.regression(), table, variables, searched);
}

std::optional<RatioTest> test_cautiously(const SortedTrait& trait, const Partition& table,
                                         std::span<const Variable* const> variables, std::uint64_t searched) {
  if (trait.phenotype().kind == TraitKind::quantitative) {
    return adjusted_test(trait.regression_of_normal_scores(), table, variables, searched);
  }
  return adjusted_test(trait.regression(), without_thin_cells(trait, table), variables, searched);
}

}  // namespace episweep
