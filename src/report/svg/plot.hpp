#pragma once

#include <string>
#include <vector>

#include "report/svg/drawing.hpp"

namespace episweep::report {

struct Tick {
  double value;
  std::string label;
};

struct Axis {
  std::string title;
  double low;
  double high;
  std::vector<Tick> ticks;

  // 0 at `low` and 1 at `high`.
  double share(double value) const { return (value - low) / (high - low); }
};

// Covers the range with ticks at round numbers, at least `least_step` apart. It starts and ends on a tick.
Axis number_axis(std::string title, double low, double high, double least_step = 0);
// Label i is at the value i.
Axis category_axis(std::string title, const std::vector<std::string>& labels);

// Two axes around a box, which needs 64 pixels to its left for their labels.
struct Plot {
  Box box;
  Axis x;
  Axis y;

  Point at(double x_value, double y_value) const;
  // From the bottom of the plot up to `y_value`.
  Box bar(double x_from, double x_to, double y_value) const;
  void draw_axes(Drawing& drawing) const;
};

// A paint with a fill is shown as a square, and any other as a line.
struct LegendEntry {
  std::string label;
  Paint paint;
};

// One row, from `start` to the right.
void draw_legend(Drawing& drawing, Point start, const std::vector<LegendEntry>& entries);

}  // namespace episweep::report
