#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/page/markup.hpp"

namespace episweep::report {

// Vermilion and blue stay apart under every common kind of colour blindness. Figures also vary lightness,
// dashes or words, so that they survive in grey.
inline constexpr const char* kWarm = "#c8500a";
inline constexpr const char* kCool = "#0b5c94";
inline constexpr const char* kWarmTint = "#f5c08a";
inline constexpr const char* kCoolTint = "#eaf2f9";
inline constexpr const char* kInk = "#1c2430";
inline constexpr const char* kGrey = "#6b7482";
inline constexpr const char* kLightGrey = "#d8dde4";
inline constexpr const char* kWhite = "#ffffff";

// In pixels, from the top left.
struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Point centre() const { return {x + width / 2, y + height / 2}; }
};

struct Paint {
  const char* fill = "none";
  const char* stroke = "none";
  double width = 1;
  bool dashed = false;
};

enum class Anchor { start, middle, end };

struct Font {
  Anchor anchor = Anchor::middle;
  double size = 12;
  bool bold = false;
  bool upwards = false;
  const char* colour = kInk;
};

// A generous estimate, since the viewer picks the font.
double text_width(std::string_view text, const Font& font);
// The text, shortened to fit.
std::string fitted(std::string_view text, double width, const Font& font);

// An SVG file that needs no style sheet. It grows to the right and down to hold what is drawn.
class Drawing {
 public:
  void rectangle(const Box& box, const Paint& paint);
  void circle(Point centre, double radius, const Paint& paint);
  void line(const std::vector<Point>& points, const Paint& paint);
  // `at` is half way up the letters.
  void text(Point at, std::string_view words, const Font& font = {});

  Markup svg(std::string_view title) const;

 private:
  void cover(Point point);

  Markup shapes_;
  Point corner_;
};

}  // namespace episweep::report
