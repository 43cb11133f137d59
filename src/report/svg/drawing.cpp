#include "report/svg/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "report/page/names.hpp"

namespace episweep::report {
namespace {

constexpr double kMargin = 8;

Markup attributes(const Paint& paint) {
  Markup text =
      markup(R"(fill="{}" stroke="{}" stroke-width="{:.1f}")", paint.fill, paint.stroke, paint.width);
  if (paint.dashed)
    text += markup(R"( stroke-dasharray="{:.0f} {:.0f}")", 3 + 2 * paint.width, 2 + paint.width);
  return text;
}

// As in DejaVu Sans, the widest font that a viewer is likely to fall back on.
double width_in_ems(unsigned char byte) {
  if (byte >= 0x80) return byte >= 0xc0 ? 1 : 0;  // only a character's first byte counts
  const auto is_in = [&](std::string_view set) { return set.contains(static_cast<char>(byte)); };
  if (is_in("WMwm@%")) return 1;
  if (is_in("<>=+&#~^")) return 0.85;
  if (is_in(" .,:/fijlrtI")) return 0.4;
  return byte >= 'A' && byte <= 'Z' ? 0.75 : 0.64;
}

}  // namespace

double text_width(std::string_view text, const Font& font) {
  double ems = 0;
  for (const char byte : text) ems += width_in_ems(byte);
  return ems * font.size * (font.bold ? 1.15 : 1);
}

std::string fitted(std::string_view text, double width, const Font& font) {
  const std::string longest = shortened(text);
  std::string fit = longest;
  for (std::size_t most = kLongestName; most > 1 && text_width(fit, font) > width;)
    fit = shortened(longest, --most);
  return fit;
}

void Drawing::cover(Point point) { corner_ = {std::max(corner_.x, point.x), std::max(corner_.y, point.y)}; }

void Drawing::rectangle(const Box& box, const Paint& paint) {
  cover({box.right(), box.bottom()});
  shapes_ += markup(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)", box.x, box.y,
                    box.width, box.height, attributes(paint));
}

void Drawing::circle(Point centre, double radius, const Paint& paint) {
  cover({centre.x + radius, centre.y + radius});
  shapes_ += markup(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)", centre.x, centre.y, radius,
                    attributes(paint));
}

void Drawing::line(const std::vector<Point>& points, const Paint& paint) {
  Markup list;
  for (const Point& point : points) {
    cover(point);
    list += markup("{:.1f},{:.1f} ", point.x, point.y);
  }
  shapes_ += markup(R"(<polyline points="{}" {}/>)", list, attributes(paint));
}

void Drawing::text(Point at, std::string_view words, const Font& font) {
  constexpr std::array kAnchors = {"start", "middle", "end"};
  const auto anchor = static_cast<std::size_t>(font.anchor);
  const double ahead = font.upwards ? font.size / 2 : text_width(words, font) * (1 - anchor / 2.0);
  cover({at.x + ahead, at.y + font.size / 2});

  Markup extras;
  if (font.bold) extras += markup(R"( font-weight="bold")");
  if (font.upwards) extras += markup(R"~( transform="rotate(-90 {:.1f} {:.1f})")~", at.x, at.y);
  // The baseline is placed by hand, because drawing programs ignore dominant-baseline.
  shapes_ +=
      markup(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" font-size="{}" fill="{}"{}>{}</text>)", at.x,
             at.y + 0.35 * font.size, kAnchors.at(anchor), font.size, font.colour, extras, words);
}

Markup Drawing::svg(std::string_view title) const {
  return markup(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                R"(role="img" font-family="Helvetica, Arial, sans-serif"><title>{2}</title>)"
                R"(<rect width="{0}" height="{1}" fill="{3}"/>{4}</svg>)",
                std::lround(corner_.x + kMargin), std::lround(corner_.y + kMargin), title, kWhite, shapes_);
}

}  // namespace episweep::report
