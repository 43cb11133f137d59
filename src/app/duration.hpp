#pragma once

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <string>

namespace episweep {

using Seconds = std::chrono::duration<double>;

// To the precision that an estimate deserves, in the unit that suits it.
inline std::string rounded(Seconds time) {
  using namespace std::chrono_literals;
  constexpr std::chrono::years kYear{1};
  if (time < 2min) return fmt::format("{:.0f} s", std::ceil(time / 1s));
  if (time < 2h) return fmt::format("{:.0f} min", time / 1min);
  if (time < 48h) return fmt::format("{:.1f} h", time / 1h);
  if (time < kYear) return fmt::format("{:.1f} days", time / 24h);
  return fmt::format("{:.1f} years", time / kYear);
}

}  // namespace episweep
