#pragma once

#include "cohort/describe.hpp"
#include "io/read_cohort.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace episweep::test {

// Config with some members set, as in settings(&Config::trait, "class").
inline Config settings() { return {}; }
template <typename Member, typename Value, typename... Rest>
Config settings(Member Config::* member, const Value& value, const Rest&... rest) {
  Config config = settings(rest...);
  config.*member = Member{value};
  return config;
}

inline Cohort read_text(std::string_view text, Config config = {}) {
  const TempDir directory;
  config.table = directory.write("study.txt", text);
  return read_cohort(config);
}

// For matching with `refuses`.
inline auto reading(const std::string& text, const Config& config = {}) {
  return [=] { read_text(text, config); };
}

}  // namespace episweep::test
