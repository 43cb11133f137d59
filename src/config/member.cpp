#include "config/member.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <type_traits>

#include "config/letter_case.hpp"

namespace episweep {
namespace {

using std::filesystem::path;

template <typename Item>
constexpr ItemType item_type() {
  if (std::is_same_v<Item, bool>) return ItemType::boolean;
  if (std::is_integral_v<Item>) return ItemType::integer;
  if (std::is_floating_point_v<Item>) return ItemType::number;
  return std::is_same_v<Item, path> ? ItemType::path : ItemType::text;
}

template <typename Item>
bool parse(const std::string& text, Item& item) {
  if constexpr (std::is_same_v<Item, bool>) {
    const std::optional<int> index = find_choice(text, {"false", "true"});
    item = index == 1;
    return index.has_value();
  } else if constexpr (std::is_arithmetic_v<Item>) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), item);
    return error == std::errc() && end == text.data() + text.size();
  } else {
    item = text;
    return true;
  }
}

template <typename Item>
std::string to_text(const Item& item) {
  if constexpr (std::is_arithmetic_v<Item>) {
    return fmt::to_string(item);
  } else {
    return item;
  }
}

template <typename Item>
Member bind_to(Item& value) {
  return {.type = item_type<Item>(),
          .get = [&value] { return to_text(value).empty() ? Items{} : Items{to_text(value)}; },
          .set = [&value](const Items& items) { return parse(items.front(), value); }};
}

template <typename Item>
Member bind_to(std::optional<Item>& value) {
  return {.type = item_type<Item>(),
          .get = [&value] { return value ? Items{to_text(*value)} : Items{}; },
          .set = [&value](const Items& items) { return parse(items.front(), value.emplace()); }};
}

template <typename Item>
Member bind_to(std::vector<Item>& values) {
  const auto get = [&values] {
    Items items(values.size());
    std::ranges::transform(values, items.begin(), to_text<Item>);
    return items;
  };
  const auto set = [&values](const Items& items) {
    values.clear();
    return std::ranges::all_of(items,
                               [&](const std::string& item) { return parse(item, values.emplace_back()); });
  };
  return {.type = item_type<Item>(), .is_list = true, .get = get, .set = set};
}

}  // namespace

std::optional<int> find_choice(std::string_view item, const Items& names) {
  const auto found = std::ranges::find(names, lower_case(item));
  if (found == names.end()) return std::nullopt;
  return static_cast<int>(found - names.begin());
}

template <typename Value>
Member member(Value& value) {
  return bind_to(value);
}

template Member member(bool&);
template Member member(int&);
template Member member(std::uint64_t&);
template Member member(double&);
template Member member(std::string&);
template Member member(path&);
template Member member(std::optional<double>&);
template Member member(std::vector<int>&);
template Member member(std::vector<double>&);
template Member member(std::vector<std::string>&);
template Member member(std::vector<path>&);

}  // namespace episweep
