#include "config/key.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>

#include "episweep/error.hpp"

namespace episweep {
namespace {

std::string item_expectation(const Key& key) {
  const std::string range = key.range ? fmt::format("from {} to {}", key.range->min, key.range->max)
                                      : fmt::format("from 0 to {}", UINT64_MAX);
  switch (key.member.type) {
    case ItemType::boolean:
      return "true or false";
    case ItemType::integer:
      return "a whole number " + range;
    case ItemType::number:
      return "a number " + range;
    case ItemType::choice:
      return fmt::format("one of: {}", fmt::join(key.member.choices, ", "));
    case ItemType::path:
      return "a path";
    case ItemType::text:
      break;
  }
  return "text";
}

bool in_range(const Key& key) {
  return !key.range || std::ranges::all_of(key.member.get(), [&](const std::string& item) {
    double value = 0;
    return member(value).set({item}) && value >= key.range->min && value <= key.range->max;
  });
}

}  // namespace

std::string Key::flag() const {
  std::string flag = "--" + name;
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string Key::expectation() const {
  if (!member.is_list) return shape.text.empty() ? item_expectation(*this) : std::string(shape.text);
  return fmt::format("a list{}{}, each {}", shape.text.empty() ? "" : " of ", shape.text,
                     item_expectation(*this));
}

void apply_settings(const Settings& settings, const Keys& keys) {
  std::vector<std::pair<const Key*, std::string>> given;
  for (const Key& key : keys) {
    const auto found = settings.find(key.name);
    if (found == settings.end() || !found->second.items) continue;
    const auto& [items, place] = found->second;
    if (!key.member.set(*items) || !in_range(key) || !key.shape.holds()) {
      throw InputError(
          fmt::format("{} cannot be '{}'. Give {}.", place, fmt::join(*items, ","), key.expectation()));
    }
    if (!items->empty()) given.emplace_back(&key, place);
  }
  // A condition may read any member, so all are set first.
  for (const auto& [key, place] : given) {
    if (!key->only_if.holds()) {
      throw InputError(fmt::format("{} applies only {}. {}.", place, key->only_if.text, key->only_if.remedy));
    }
  }
}

std::string changed_flags(const Keys& keys, const Keys& defaults) {
  std::string flags;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Items items = keys[i].member.get();
    if (items != defaults[i].member.get())
      flags += fmt::format(" {}={}", keys[i].flag(), fmt::join(items, ","));
  }
  return flags;
}

void check_members(const Keys& keys, const Keys& defaults) {
  Settings changed;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Items items = keys[i].member.get();
    if ((keys[i].member.is_list || !items.empty()) && items != defaults[i].member.get()) {
      changed[keys[i].name] = {items, fmt::format("`{}`", keys[i].name)};
    }
  }
  apply_settings(changed, keys);
}

}  // namespace episweep
