#include "report/figures/cell_bars.hpp"

#include <algorithm>
#include <cmath>

#include "report/page/numbers.hpp"

namespace episweep::report {
namespace {

constexpr Paint kSolid{.fill = kInk, .stroke = kInk};
constexpr Paint kHollow{.fill = kWhite, .stroke = kInk};
constexpr Font kFigures{.size = 11};
constexpr double kFiguresHeight = 14;

}  // namespace

CellBars::CellBars(const std::vector<Cell>& cells, TraitKind kind) : kind_(kind) {
  int subjects = 0;
  for (const Cell& cell : cells) {
    if (cell.outcomes.mean) subjects += cell.outcomes.subjects;
    grand_mean_ += cell.outcomes.subjects * cell.outcomes.mean.value_or(0);
  }
  grand_mean_ /= std::max(subjects, 1);
  for (const Cell& cell : cells) {
    const Outcomes& outcomes = cell.outcomes;
    longest_ = std::max(longest_, kind == TraitKind::quantitative
                                      ? std::abs(outcomes.mean.value_or(grand_mean_) - grand_mean_)
                                      : std::max<double>(outcomes.cases, second_bar(outcomes)));
  }
  if (longest_ == 0) longest_ = 1;
}

double CellBars::second_bar(const Outcomes& outcomes) const {
  return kind_ == TraitKind::survival ? outcomes.expected_events : outcomes.controls();
}

std::vector<LegendEntry> CellBars::legend() const {
  if (kind_ == TraitKind::two_class) return {{"Cases", kSolid}, {"Controls", kHollow}};
  if (kind_ == TraitKind::survival) return {{"Events", kSolid}, {"Expected", kHollow}};
  return {{"Mean, drawn from " + decimal(grand_mean_), kSolid}};
}

void CellBars::draw(Drawing& drawing, const Box& room, const Outcomes& outcomes) const {
  if (kind_ == TraitKind::quantitative) {
    if (outcomes.mean) draw_mean(drawing, room, *outcomes.mean);
    return;
  }
  const auto draw_bar = [&](double share, double value, int decimals, const Paint& paint) {
    const double middle = room.x + share * room.width;
    const double height = value / longest_ * (room.height - kFiguresHeight);
    drawing.rectangle({middle - room.width / 7, room.bottom() - height, room.width / 3.5, height}, paint);
    drawing.text({middle, room.bottom() - height - kFiguresHeight / 2},
                 fmt::format("{:.{}f}", value, decimals), kFigures);
  };
  const double second = second_bar(outcomes);
  draw_bar(0.27, outcomes.cases, 0, kSolid);
  draw_bar(0.73, second, kind_ == TraitKind::survival && second < 1000 ? 1 : 0, kHollow);
}

void CellBars::draw_mean(Drawing& drawing, const Box& room, double mean) const {
  const Point centre = room.centre();
  const double rise = (mean - grand_mean_) / longest_ * room.height / 2;
  drawing.line({{room.x, centre.y}, {room.right(), centre.y}}, {.stroke = kGrey});
  drawing.rectangle(
      {centre.x - room.width / 7, centre.y - std::max(rise, 0.0), room.width / 3.5, std::abs(rise)}, kSolid);
  drawing.text({centre.x, centre.y + std::copysign(kFiguresHeight * 0.7, rise)}, decimal(mean), kFigures);
}

}  // namespace episweep::report
