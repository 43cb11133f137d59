#pragma once

#include <Random123/philox.h>

#include <array>
#include <cstdint>

namespace episweep {

// Separate streams, so that a setting changes only what it is about: a missing rate hides genotypes and
// changes none.
enum class Stream : std::uint32_t {
  frequency,
  noise,
  causal,
  missing,
  error,
  covariate,
  censoring,
  block,
  copying,
  phase
};

// Four numbers from (0, 1) that depend only on the arguments.
inline std::array<double, 4> uniforms(std::uint64_t seed, Stream stream, std::uint32_t column,
                                      std::uint32_t row) {
  const auto bits =
      r123::Philox4x32()({{row, column, static_cast<std::uint32_t>(stream), 0}},
                         {{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)}});
  const auto centre = [](std::uint32_t step) { return (step + 0.5) * 0x1p-32; };
  return {centre(bits[0]), centre(bits[1]), centre(bits[2]), centre(bits[3])};
}

}  // namespace episweep
