#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "episweep/config.hpp"
#include "score/host_device.hpp"

namespace episweep {

// Variables by their index in the input, ascending. Combinations of one order compare in input order.
struct Combination {
  std::array<std::int32_t, kMaxOrder> variables{};
  std::int32_t order = 0;

  EPISWEEP_HD void insert(std::int32_t variable) {
    int i = order++;
    for (; i > 0 && variables[i - 1] > variable; --i) variables[i] = variables[i - 1];
    variables[i] = variable;
  }

  const std::int32_t* begin() const { return variables.data(); }
  const std::int32_t* end() const { return variables.data() + order; }
  auto operator<=>(const Combination&) const = default;
};

}  // namespace episweep
