#pragma once

#include <string>
#include <vector>

#include "simulate/scenario.hpp"

namespace episweep::study {

struct JsonObject;

// The scenario that one level of each factor gives.
struct GridPoint {
  Items levels;
  Items groups;  // the names under which those levels are pooled
  Scenario scenario;

  // For messages, such as "scenario 'Model 1, 0.3'".
  std::string description() const;
  // Whether the causal variants have any effect. If not, finding them is a false detection.
  bool has_effect() const;
};

struct Grid {
  Items factors;
  std::vector<GridPoint> points;  // the last factor changes fastest; there is at least one

  // Puts all levels of a factor into one group.
  void pool(std::size_t factor);
};

// Crosses the factors. A level's settings win over the shared ones.
Grid read_grid(const JsonObject& shared, const JsonObject& factors);

// The flags with which `episweep simulate` gives this scenario.
std::string flags_of(Scenario scenario);

}  // namespace episweep::study
