#pragma once

#include <array>
#include <span>

#include "episweep/details.hpp"
#include "report/svg/drawing.hpp"

namespace episweep::report {

// Where the cells of a table go. The first variant runs across a panel and the second down it; the third runs
// across the panels and the fourth down them.
class GridLayout {
 public:
  static constexpr int kAxes = 4;
  static constexpr double kLabelBand = 20;  // the room for one line of labels

  explicit GridLayout(std::span<const VariantDetails> variants);

  bool fits_a_page() const;
  Box cell(std::span<const int> levels) const;
  Box panel(int column, int row) const;

 private:
  std::size_t order_;
  std::array<int, kAxes> levels_{1, 1, 1, 1};
  Point origin_;
  double cell_width_;
  double cell_height_;
};

}  // namespace episweep::report
