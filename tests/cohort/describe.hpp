#pragma once

#include <string>
#include <vector>

#include "cohort/cohort.hpp"

namespace episweep::test {

// Each subject's level name, or "-" for a missing call, joined by spaces.
inline std::string calls_of(const Variable& variable) {
  std::vector<std::uint8_t> states(variable.subjects());
  variable.unpack(states);
  std::string text;
  for (const std::uint8_t state : states) {
    if (!text.empty()) text += ' ';
    text += state < variable.levels() ? variable.level_names()[state] : "-";
  }
  return text;
}

inline std::vector<std::string> names_of(const std::vector<Variable>& variables) {
  std::vector<std::string> names;
  names.reserve(variables.size());
  for (const Variable& variable : variables) names.push_back(variable.name());
  return names;
}

// Each step as "reason: name name".
inline std::vector<std::string> steps_of(const std::vector<Dropped>& steps) {
  std::vector<std::string> lines;
  for (const Dropped& step : steps) {
    lines.push_back(step.reason + ':');
    for (std::size_t i = 0; i < step.names.size(); ++i) lines.back().append(" ").append(step.names[i]);
  }
  return lines;
}

}  // namespace episweep::test
