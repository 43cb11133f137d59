#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/member.hpp"

namespace episweep {

struct Range {
  double min;
  double max;
};

struct Condition {
  std::function<bool()> holds = [] { return true; };
  std::string_view text = {};
  std::string_view remedy = "Remove it";
};

// One setting. The JSON reader, the flags, the help, the schema and the stored configuration follow from
// these.
struct Key {
  std::string name;
  Member member;
  std::string help;
  std::optional<Range> range = {};  // of each item; without one, an integer is any 64-bit unsigned one
  Condition shape = {};             // of a list as a whole, or of a text
  Condition only_if = {};           // what must hold among the other settings for the key to have any effect
  bool identifies_job = true;  // false if the same prepared cohort gives the same results whatever its value

  std::string flag() const;
  // What the value may be, such as "a whole number from 2 to 1000".
  std::string expectation() const;
};

using Keys = std::vector<Key>;

// A value as the user gave it.
struct Setting {
  std::optional<Items> items;  // none asks for the default
  std::string place;           // for messages: the flag, or the file, the line and the key
};

using Settings = std::map<std::string, Setting>;  // by key name

// Stores the settings in the keys' members. Throws an InputError for one of the wrong type, out of range or
// without effect.
void apply_settings(const Settings& settings, const Keys& keys);

// The flags that turn the defaults into these members, each after a space.
std::string changed_flags(const Keys& keys, const Keys& defaults);

// The same checks, for members that a program has set itself.
void check_members(const Keys& keys, const Keys& defaults);

}  // namespace episweep
