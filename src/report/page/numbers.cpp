#include "report/page/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "output/figures.hpp"

namespace episweep::report {
namespace {

std::string with_minus_sign(std::string number) {
  return number.starts_with('-') ? number.replace(0, 1, "−") : number;
}

std::string superscript(std::int64_t number) {
  constexpr std::array kDigits = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text;
  for (const char digit : fmt::to_string(number)) text += digit == '-' ? "⁻" : kDigits.at(digit - '0');
  return text;
}

}  // namespace

std::string grouped(std::uint64_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string decimal(std::optional<double> value) {
  if (!value || std::isnan(*value)) return kAbsent;
  if (*value == 0) return "0";
  const double size = std::abs(*value);
  if (std::isinf(size)) return *value < 0 ? "−∞" : "∞";
  if (size < 1e-4 || size >= 1e7) return with_minus_sign(fmt::format("{:.2e}", *value));
  const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(size))));
  return with_minus_sign(fmt::format("{:.{}f}", *value, decimals));
}

std::string score_text(double score) {
  return std::abs(score) < 1000 ? with_minus_sign(fmt::format("{:.3f}", score)) : decimal(score);
}

std::string millibits(double bits) { return with_minus_sign(fmt::format("{:.1f}", 1000 * bits)); }

std::string r2_text(std::optional<double> r2) { return r2 ? fmt::format("{:.2f}", *r2) : kAbsent; }

std::string interval_text(const std::optional<Effect>& effect) {
  if (!effect) return kAbsent;
  if (!effect->interval) return decimal(effect->estimate);
  return fmt::format("{} ({} to {})", decimal(effect->estimate), decimal(effect->interval->low),
                     decimal(effect->interval->high));
}

std::string distance_text(std::optional<std::int64_t> bases) {
  if (!bases) return kAbsent;
  if (*bases < 1000) return fmt::format("{} bp", *bases);
  return *bases < 1'000'000 ? decimal(*bases / 1e3) + " kb" : decimal(*bases / 1e6) + " Mb";
}

std::string typeset_p(double log10_p) {
  // A third digit near 0.05, so that 0.0504 does not read as significant.
  if (const double p = std::pow(10, log10_p); std::abs(p - kSignificanceLevel) < 0.001)
    return fmt::format("{:.3g}", p);
  std::string text = p_text(log10_p);
  const std::size_t exponent = text.find('e');
  if (exponent == std::string::npos) return text;
  return text.substr(0, exponent) + "×10" + superscript(std::stoll(text.substr(exponent + 1)));
}

}  // namespace episweep::report
