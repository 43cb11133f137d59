#pragma once

#include <fmt/format.h>

#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>

namespace episweep::report {

class Markup;

// How `markup` hands a value to fmt: a number as it is, and anything else as escaped text.
template <typename Value>
using Escaped =
    std::conditional_t<std::is_arithmetic_v<Value> && !std::is_same_v<Value, char>, Value, std::string>;

// A piece of HTML or SVG. Any string that becomes one is escaped on the way, and tags come only from the
// compile-time patterns of `markup`, so a name from the user's files cannot be anything but text.
class Markup {
 public:
  Markup() = default;
  template <std::convertible_to<std::string_view> Text>
  Markup(const Text& text) : source_(escape(text)) {}

  const std::string& source() const { return source_; }
  bool empty() const { return source_.empty(); }

  Markup& operator+=(const Markup& more) {
    source_ += more.source_;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }

  template <typename... Values>
  friend Markup markup(fmt::format_string<Escaped<Values>...> pattern, const Values&... values);

 private:
  static std::string escape(std::string_view text);

  std::string source_;
};

template <typename... Values>
Markup markup(fmt::format_string<Escaped<Values>...> pattern, const Values&... values) {
  [[maybe_unused]] const auto escaped = []<typename Value>(const Value& value) -> Escaped<Value> {
    if constexpr (std::is_arithmetic_v<Escaped<Value>>) {
      return value;
    } else {
      return Markup(value).source();
    }
  };
  Markup result;
  result.source_ = fmt::format(pattern, escaped(values)...);
  return result;
}

}  // namespace episweep::report
