#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "study/dot_plot.hpp"
#include "study/tally.hpp"

namespace episweep::study {

// One kind of figure in the report.
struct Measure {
  std::string_view id;
  std::string heading;
  std::string_view explanation;
  double least_end;  // of the axis, which also covers 0 and every mark
  std::function<std::optional<Mark>(const Row& row, std::size_t analysis)> mark;
};

// They refer to the design.
std::vector<Measure> measures(const Design& design);

}  // namespace episweep::study
