#include "study/dot_plot.hpp"

#include <algorithm>

namespace episweep::study {
namespace {

using namespace report;

constexpr std::size_t kPanelsAcross = 3;
constexpr double kLineHeight = 17;
constexpr double kPanelWidth = 205;
constexpr double kPanelPitch = 290;  // leaves room for the marks' text
constexpr double kTitleHeight = 26;
constexpr double kAxisHeight = 32;
constexpr double kWidestLabel = 190;
constexpr Font kLabelFont{.anchor = Anchor::end};
constexpr Font kTitleFont{.anchor = Anchor::start, .bold = true};
constexpr Font kSmallFont{.size = 10, .colour = kGrey};

void draw_panel(Drawing& drawing, const Box& box, const Panel& panel, const Axis& axis) {
  const auto x_of = [&](double value) { return box.x + axis.share(value) * box.width; };
  drawing.text({box.x, box.y - 12}, fitted(panel.title, kPanelPitch - 12, kTitleFont), kTitleFont);
  for (std::size_t line = 0; line < panel.marks.size(); line += 2) {
    drawing.rectangle({box.x, box.y + line * kLineHeight, box.width, kLineHeight}, {.fill = kCoolTint});
  }
  for (const Tick& tick : axis.ticks) {
    drawing.line({{x_of(tick.value), box.y}, {x_of(tick.value), box.bottom()}},
                 {.stroke = tick.value == 0 ? kGrey : kLightGrey});
    // Every other label is enough where they are long.
    const bool is_crowded =
        text_width(axis.ticks[1].label, kSmallFont) + 4 > box.width / (axis.ticks.size() - 1);
    if (is_crowded && (&tick - axis.ticks.data()) % 2 == 1) continue;
    drawing.text({x_of(tick.value), box.bottom() + 10}, tick.label, kSmallFont);
  }
  double y = box.y - kLineHeight / 2;
  for (const std::optional<Mark>& mark : panel.marks) {
    y += kLineHeight;
    if (!mark) continue;
    drawing.line({{x_of(mark->whisker.low), y}, {x_of(mark->whisker.high), y}},
                 {.stroke = kCool, .width = 1.4});
    if (mark->box)
      drawing.line({{x_of(mark->box->low), y}, {x_of(mark->box->high), y}}, {.stroke = kCool, .width = 7});
    drawing.circle({x_of(mark->value), y}, 3.4, {.fill = kWarm, .stroke = kWhite});
    drawing.text({box.right() + 8, y}, mark->text, {.anchor = Anchor::start, .size = 11});
  }
}

}  // namespace

Markup dot_plot(const std::vector<std::string>& methods, const std::vector<Panel>& panels, const Axis& axis,
                std::string_view title) {
  double label_width = 0;
  for (const std::string& method : methods) {
    label_width = std::clamp(text_width(method, kLabelFont), label_width, kWidestLabel);
  }
  Drawing drawing;
  Box box{0, 0, kPanelWidth, kLineHeight * methods.size()};
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const std::size_t row = i / kPanelsAcross;
    box.x = label_width + 12 + i % kPanelsAcross * kPanelPitch;
    box.y = kTitleHeight + row * (kTitleHeight + box.height + kAxisHeight);
    draw_panel(drawing, box, panels[i], axis);
    for (std::size_t line = 0; i % kPanelsAcross == 0 && line < methods.size(); ++line) {
      drawing.text({box.x - 9, box.y + (line + 0.5) * kLineHeight},
                   fitted(methods[line], kWidestLabel, kLabelFont), kLabelFont);
    }
  }
  drawing.text({label_width + 12, box.bottom() + 28}, axis.title, {.anchor = Anchor::start});
  return drawing.svg(title);
}

}  // namespace episweep::study
