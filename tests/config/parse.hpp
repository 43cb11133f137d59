#pragma once

#include <array>
#include <string>
#include <vector>

#include "config/command_line.hpp"
#include "config/run_keys.hpp"

namespace episweep::test {

// The configuration that `episweep run ARGUMENTS` would run.
inline Config parse_run(std::vector<std::string> arguments) {
  Config defaults;
  Config parsed;
  arguments.insert(arguments.begin(), "run");
  dispatch(arguments, std::array{Command{"run", "", run_keys(defaults),
                                         [&](const Settings& settings, const auto& /*config_file*/) {
                                           parsed = make_config(settings);
                                         }}});
  return parsed;
}

inline Config with_table(std::vector<std::string> flags) {
  flags.insert(flags.end(), {"--table", "t.tsv"});
  return parse_run(flags);
}

// For matching with `refuses`.
inline auto parsing(const std::vector<std::string>& flags) {
  return [flags] { with_table(flags); };
}

}  // namespace episweep::test
