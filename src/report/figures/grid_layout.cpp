#include "report/figures/grid_layout.hpp"

#include <algorithm>

namespace episweep::report {
namespace {

constexpr int kMostCellsInLine = 16;
constexpr double kPanelGap = 12;
constexpr double kLegendHeight = 34;

}  // namespace

GridLayout::GridLayout(std::span<const VariantDetails> variants) : order_(variants.size()) {
  for (std::size_t axis = 0; axis < std::min(order_, levels_.size()); ++axis) {
    levels_[axis] = static_cast<int>(variants[axis].genotypes.size());
  }
  const bool is_small = levels_[0] * levels_[2] <= 6 && levels_[1] * levels_[3] <= 6;
  cell_width_ = is_small ? 120 : 84;
  cell_height_ = is_small ? 104 : 80;
  // Each variant takes a line for its name and one for its genotypes.
  origin_ = {(order_ > 1 ? 2 * kLabelBand : 0) + (order_ > 3 ? 2 * kLabelBand : 0) + 8,
             kLegendHeight + (order_ > 2 ? 4 : 2) * kLabelBand};
}

bool GridLayout::fits_a_page() const {
  return order_ <= kAxes && std::max(levels_[0] * levels_[2], levels_[1] * levels_[3]) <= kMostCellsInLine;
}

Box GridLayout::panel(int column, int row) const {
  const double width = levels_[0] * cell_width_;
  const double height = levels_[1] * cell_height_;
  return {origin_.x + column * (width + kPanelGap), origin_.y + row * (height + kPanelGap), width, height};
}

Box GridLayout::cell(std::span<const int> levels) const {
  std::array<int, kAxes> place{};
  std::ranges::copy(levels, place.begin());
  const Box around = panel(place[2], place[3]);
  return {around.x + place[0] * cell_width_, around.y + place[1] * cell_height_, cell_width_, cell_height_};
}

}  // namespace episweep::report
