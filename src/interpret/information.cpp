#include "interpret/information.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace episweep {
namespace {

// What the likelihoods need of some subjects. Unlike Outcomes, these add up.
struct Totals {
  double subjects = 0;
  double observed = 0;  // cases, events, or the sum of a standardised measurement
  double expected = 0;  // without genotypes

  void add(const Totals& other) {
    subjects += other.subjects;
    observed += other.observed;
    expected += other.expected;
  }
};

std::vector<Totals> counted_totals(TraitKind kind, const std::vector<Cell>& cells) {
  Totals all;
  std::vector<Totals> totals;
  for (const Cell& cell : cells) {
    const Outcomes& outcomes = cell.outcomes;
    all.add(
        totals.emplace_back(Totals{1.0 * outcomes.subjects, 1.0 * outcomes.cases, outcomes.expected_events}));
  }
  if (kind == TraitKind::two_class) {
    for (Totals& each : totals) each.expected = each.subjects * all.observed / all.subjects;
  }
  return totals;
}

std::vector<Totals> measured_totals(const std::vector<Cell>& cells, double subjects) {
  double mean = 0;
  for (const Cell& cell : cells) mean += cell.outcomes.subjects / subjects * cell.outcomes.mean.value_or(0);
  double spread = 0;
  for (const Cell& cell : cells) {
    const Outcomes& each = cell.outcomes;
    if (each.subjects == 0) continue;
    spread = std::hypot(spread, std::sqrt(each.subjects / subjects) * (*each.mean - mean),
                        std::sqrt((each.subjects - 1) / subjects) * each.standard_deviation.value_or(0));
  }
  const bool varies = spread > 1e-13 * std::abs(mean);
  std::vector<Totals> totals;
  for (const Cell& cell : cells) {
    const double size = cell.outcomes.subjects;
    totals.push_back({size, varies ? size * ((cell.outcomes.mean.value_or(mean) - mean) / spread) : 0});
  }
  return totals;
}

double surprise(double observed, double expected) {
  return observed > 0 ? observed * std::log2(observed / expected) : 0;
}

// The gain in log-likelihood per subject from telling the groups apart.
double bits_per_subject(TraitKind kind, const std::vector<Totals>& groups, double subjects) {
  constexpr double kLeastUnexplained = 1e-12;
  double sum = 0;
  for (const auto& [size, observed, expected] : groups) {
    if (size == 0) continue;
    sum += kind == TraitKind::quantitative ? observed * observed / size : surprise(observed, expected);
    if (kind == TraitKind::two_class) sum += surprise(size - observed, size - expected);
  }
  sum /= subjects;
  return std::max(
      0.0, kind == TraitKind::quantitative ? -std::log2(std::max(1 - sum, kLeastUnexplained)) / 2 : sum);
}

}  // namespace

void add_information(TraitKind kind, ModelDetails& details) {
  const std::vector<Cell>& cells = details.cells;
  const double subjects = details.high.outcomes.subjects + details.low.outcomes.subjects;
  if (subjects == 0) return;
  const std::vector<Totals> totals =
      kind == TraitKind::quantitative ? measured_totals(cells, subjects) : counted_totals(kind, cells);
  const auto information_of = [&](const std::vector<int>& variants) {
    std::vector<Totals> margin;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      std::size_t index = 0;
      for (const int variant : variants) {
        index = index * details.variants[variant].genotypes.size() + cells[cell].levels[variant];
      }
      margin.resize(std::max(margin.size(), index + 1));
      margin[index].add(totals[cell]);
    }
    return bits_per_subject(kind, margin, subjects);
  };

  std::vector<int> all(details.variants.size());
  std::ranges::iota(all, 0);
  details.information_gain = details.information = information_of(all);
  for (const int variant : all) {
    details.information_gain -= details.variants[variant].information = information_of({variant});
  }
  for (PairDetails& pair : details.pairs) {
    const auto [first, second] = pair.variants;
    pair.information_gain = information_of({first, second}) - details.variants[first].information -
                            details.variants[second].information;
  }
}

}  // namespace episweep
