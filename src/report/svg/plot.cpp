#include "report/svg/plot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace episweep::report {
namespace {

constexpr int kMostSteps = 6;

// The least of 1, 2 or 5 times a power of ten that is at least `step`.
double round_step(double step) {
  const double power = std::pow(10, std::floor(std::log10(step)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= step) return factor * power;
  }
  return 10 * power;
}

}  // namespace

Axis number_axis(std::string title, double low, double high, double least_step) {
  constexpr double kSlack = 1e-9;  // of a step, so that rounding adds no tick
  const double least_span = 1e-4 * std::max(std::abs(low), std::abs(high));
  if (high - low <= least_span) high = low + (least_span > 0 ? 100 * least_span : 1);
  const double step = round_step(std::max((high - low) / kMostSteps, least_step));
  const auto first = static_cast<int>(std::floor(low / step + kSlack));
  const auto last = static_cast<int>(std::ceil(high / step - kSlack));
  Axis axis{std::move(title), first * step, last * step, {}};
  for (int i = first; i <= last; ++i) axis.ticks.push_back({i * step, fmt::format("{:g}", i * step)});
  return axis;
}

Axis category_axis(std::string title, const std::vector<std::string>& labels) {
  Axis axis{std::move(title), -0.5, labels.size() - 0.5, {}};
  for (const std::string& label : labels)
    axis.ticks.push_back({static_cast<double>(axis.ticks.size()), label});
  return axis;
}

Point Plot::at(double x_value, double y_value) const {
  return {box.x + x.share(x_value) * box.width, box.bottom() - y.share(y_value) * box.height};
}

Box Plot::bar(double x_from, double x_to, double y_value) const {
  const Point corner = at(x_from, y_value);
  return {corner.x, corner.y, at(x_to, y_value).x - corner.x, box.bottom() - corner.y};
}

void Plot::draw_axes(Drawing& drawing) const {
  for (const Tick& tick : y.ticks) {
    const Point left = at(x.low, tick.value);
    drawing.line({left, at(x.high, tick.value)}, {.stroke = kLightGrey, .width = 0.6});
    drawing.text({left.x - 7, left.y}, tick.label, {.anchor = Anchor::end});
  }
  for (const Tick& tick : x.ticks) {
    const Point foot = at(tick.value, y.low);
    drawing.line({foot, {foot.x, foot.y + 4}}, {.stroke = kInk});
    drawing.text({foot.x, foot.y + 15}, tick.label);
  }
  drawing.line({at(x.low, y.high), at(x.low, y.low), at(x.high, y.low)}, {.stroke = kInk});
  drawing.text({box.centre().x, box.bottom() + 36}, fitted(x.title, box.width, {.size = 13}), {.size = 13});
  drawing.text({box.x - 53, box.centre().y}, y.title, {.size = 13, .upwards = true});
}

void draw_legend(Drawing& drawing, Point start, const std::vector<LegendEntry>& entries) {
  const Font font{.anchor = Anchor::start};
  for (const auto& [label, paint] : entries) {
    const bool is_line = std::string_view(paint.fill) == "none";
    const double width = is_line ? 28 : 13;
    if (is_line) {
      drawing.line({start, {start.x + width, start.y}}, paint);
    } else {
      drawing.rectangle({start.x, start.y - width / 2, width, width}, paint);
    }
    drawing.text({start.x + width + 5, start.y}, label, font);
    start.x += width + text_width(label, font) + 16;
  }
}

}  // namespace episweep::report
