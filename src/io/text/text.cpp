#include "io/text/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace episweep {

std::string upper_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return result;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char point = text.contains(',') ? ',' : '.';
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  double value = 0;
  const auto [stop, error] = fast_float::from_chars_advanced(
      begin, end, value, fast_float::parse_options(fast_float::chars_format::general, point));
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string normalise_number(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  return number ? fmt::to_string(*number + 0.0) : std::string(text);  // adding zero turns -0 into 0
}

bool is_missing_token(std::string_view text) {
  constexpr std::array<std::string_view, 9> kTokens = {"",     ".",    "?",   "na",  "n/a",
                                                       "#n/a", "<na>", "nan", "null"};
  return std::ranges::contains(kTokens, lower_case(text));
}

bool is_missing_value(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  return number ? *number == kPlinkMissing : is_missing_token(text);
}

std::string canonical_value(std::string_view text) { return lower_case(normalise_number(text)); }

std::string bare_name(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](unsigned char character) { return std::isalnum(character) == 0; });
  return letters;
}

bool value_precedes(std::string_view first, std::string_view second) {
  const auto key = [](std::string_view text) {
    return std::pair(parse_number(text).value_or(HUGE_VAL), text);
  };
  return key(first) < key(second);
}

std::string place(const std::filesystem::path& file, std::int64_t line) {
  return fmt::format("{}, line {}", file.string(), line);
}

std::string quote_some(std::span<const std::string> values) {
  constexpr std::size_t kShown = 6;
  return fmt::format("'{:.40}'{}", fmt::join(values.first(std::min(kShown, values.size())), "', '"),
                     values.size() > kShown ? " and others" : "");
}

}  // namespace episweep
