#include "interpret/kaplan_meier.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace episweep {
namespace {

constexpr int kMaxGridIntervalCount = 100;

// The smallest of 1, 2 or 5 times a power of ten that spans `max_time` in kMaxGridIntervalCount intervals.
double compute_grid_interval(double max_time) {
  const double minimum = max_time / kMaxGridIntervalCount;
  const double power = std::pow(10.0, std::floor(std::log10(minimum)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= minimum) return factor * power;
  }
  return 10 * power;
}

}  // namespace

std::vector<CellSurvival> kaplan_meier(const SortedTrait& trait, const Partition& partition) {
  std::vector<CellSurvival> cells(partition.cells);
  std::vector<int> at_risk(partition.cells);
  std::vector<int> events(partition.cells);
  int all_at_risk = 0;
  const auto change = [&](int subject, int sign) {
    at_risk[partition.cell_of[subject]] += sign;
    all_at_risk += sign;
  };
  trait.timeline().walk(partition, change, [&](double time, const std::vector<int>& tied) {
    for (const int subject : tied) {
      change(subject, 1);
      ++events[partition.cell_of[subject]];
    }
    const double hazard = static_cast<double>(tied.size()) / all_at_risk;
    for (int cell = 0; cell < partition.cells; ++cell) cells[cell].expected_events += hazard * at_risk[cell];
    for (const int subject : tied) {
      const int cell = partition.cell_of[subject];
      const double ended = std::exchange(events[cell], 0);
      if (ended > 0) cells[cell].steps.push_back({time, 1 - ended / at_risk[cell], at_risk[cell]});
    }
  });
  for (CellSurvival& cell : cells) {
    std::ranges::reverse(cell.steps);
    double survival = 1;
    for (SurvivalStep& step : cell.steps) step.survival = survival *= step.survival;
  }
  return cells;
}

std::optional<double> median_survival(std::span<const SurvivalStep> steps) {
  constexpr double kRounding = 1.5e-8;
  const auto step =
      std::ranges::find_if(steps, [](const SurvivalStep& each) { return each.survival < 0.5 + kRounding; });
  if (step == steps.end()) return std::nullopt;
  const bool rests_at_half = std::abs(step->survival - 0.5) < kRounding && step + 1 != steps.end();
  return rests_at_half ? (step->time + step[1].time) / 2 : step->time;
}

std::vector<SurvivalStep> curve_to_draw(const SortedTrait& trait, const Partition& partition, int cell) {
  const Phenotype& phenotype = trait.phenotype();
  std::vector<int> subjects;
  double end_time = 0;
  for (int subject = 0; subject < phenotype.subjects(); ++subject) {
    if (partition.cell_of[subject] != cell) continue;
    subjects.push_back(subject);
    end_time = std::max(end_time, phenotype.values[subject]);
  }
  if (end_time == 0) return {};
  const auto count_at_risk = [&](double time) {
    return static_cast<int>(std::ranges::count_if(subjects, [&](int subject) {
      const double entry = phenotype.entry.empty() ? 0 : phenotype.entry[subject];
      return (entry == 0 || entry < time) && time <= phenotype.values[subject];
    }));
  };
  const std::vector<SurvivalStep> steps = std::move(kaplan_meier(trait, partition)[cell].steps);
  const double interval = compute_grid_interval(std::ranges::max(phenotype.values));
  std::vector<SurvivalStep> curve = {{0, 1, count_at_risk(0)}};
  for (int index = 1; index <= kMaxGridIntervalCount + 1 && curve.back().time < end_time; ++index) {
    const double time = index * interval;
    const auto next = std::ranges::upper_bound(steps, time, {}, &SurvivalStep::time);
    const double survival = next == steps.begin() ? 1 : next[-1].survival;
    if (survival < curve.back().survival || time >= end_time)
      curve.push_back({time, survival, count_at_risk(time)});
  }
  return curve;
}

}  // namespace episweep
