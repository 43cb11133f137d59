#pragma once

#include <optional>
#include <string>
#include <vector>

#include "episweep/details.hpp"
#include "report/svg/plot.hpp"

namespace episweep::study {

// A dot on a thin line, and maybe on a thick one.
struct Mark {
  double value;
  Interval whisker;
  std::optional<Interval> box = {};
  std::string text = {};
};

struct Panel {
  std::string title;
  std::vector<std::optional<Mark>> marks;  // for each method
};

// Small panels on one axis, with a line for each method. Methods are named, so none needs a colour.
report::Markup dot_plot(const std::vector<std::string>& methods, const std::vector<Panel>& panels,
                        const report::Axis& axis, std::string_view title);

}  // namespace episweep::study
