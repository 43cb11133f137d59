#pragma once

#include <string>
#include <vector>

#include "episweep/details.hpp"
#include "episweep/trait_kind.hpp"
#include "report/svg/plot.hpp"

namespace episweep::report {

// The bars inside the cells of one table, on one scale: cases and controls, observed and expected events, or
// the mean's distance from that of all subjects.
class CellBars {
 public:
  CellBars(const std::vector<Cell>& cells, TraitKind kind);

  std::vector<LegendEntry> legend() const;
  void draw(Drawing& drawing, const Box& room, const Outcomes& outcomes) const;

 private:
  void draw_mean(Drawing& drawing, const Box& room, double mean) const;
  double second_bar(const Outcomes& outcomes) const;

  TraitKind kind_;
  double grand_mean_ = 0;
  double longest_ = 0;
};

}  // namespace episweep::report
