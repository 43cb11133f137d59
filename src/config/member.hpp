#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace episweep {

enum class ItemType { boolean, integer, number, text, path, choice };

// A value as text: one item, any number for a list, or none for a member that is not set.
using Items = std::vector<std::string>;

// The position of `item` among the lower-case `names`, in any letter case.
std::optional<int> find_choice(std::string_view item, const Items& names);

// Reads and writes one member of a settings object, which must outlive it.
struct Member {
  ItemType type;
  bool is_list = false;
  Items choices = {};
  std::function<Items()> get;
  std::function<bool(const Items&)> set;  // false if an item is not of the member's type
};

// member.cpp lists the types that a value may have.
template <typename Value>
Member member(Value& value);

// `names` are in the order of the enumerators.
template <typename Enum>
Member member(Enum& value, const Items& names) {
  return {.type = ItemType::choice,
          .choices = names,
          .get = [&value, names] { return Items{names.at(static_cast<std::size_t>(value))}; },
          .set =
              [&value, names](const Items& items) {
                const std::optional<int> index = find_choice(items.front(), names);
                if (index) value = static_cast<Enum>(*index);
                return index.has_value();
              }};
}

template <typename Enum>
Member member(std::optional<Enum>& value, const Items& names) {
  return {.type = ItemType::choice,
          .choices = names,
          .get = [&value, names] { return value ? member(*value, names).get() : Items{}; },
          .set = [&value, names](const Items& items) { return member(value.emplace(), names).set(items); }};
}

}  // namespace episweep
