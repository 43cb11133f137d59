#pragma once

#include <optional>
#include <span>
#include <vector>

#include "episweep/details.hpp"
#include "interpret/sorted_trait.hpp"

namespace episweep {

struct CellSurvival {
  std::vector<SurvivalStep> steps;  // one for each time with an event in the cell, earliest first
  double expected_events = 0;
};

std::vector<CellSurvival> kaplan_meier(const SortedTrait& trait, const Partition& partition);

// As in R: where the curve rests at exactly one half, the middle of that stretch.
std::optional<double> median_survival(std::span<const SurvivalStep> steps);

// A cell's curve as a RiskGroup holds it; empty for a cell without subjects.
std::vector<SurvivalStep> curve_to_draw(const SortedTrait& trait, const Partition& partition, int cell);

}  // namespace episweep
