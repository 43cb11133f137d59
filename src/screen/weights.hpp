#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "screen/channels.hpp"
#include "search/problem.hpp"

namespace episweep {

// A screen that tallies needs spare bits for the count.
enum class SumPrecision { full, tallied };

// A *tally* of fewer than 2^kTallyBits subjects has their number in its low bits and their sum in the others.
inline constexpr int kTallyBits = 8;

BoundKind choose_bound(const Study& study);

// What the screens of all backends add up, for one order. Every sum of these weights fits in 32 bits.
struct ScreenWeights {
  ScreenWeights(const Problem& problem, int order, SumPrecision sum_precision = SumPrecision::full);

  Channels channels() const { return channels_of(kind); }
  int planes() const { return third_plane == ThirdPlane::none ? 2 : 3; }
  const std::int32_t* sum_weights_of(int split) const {
    return sum_weights.data() + (channels().sum_differs_by_split ? split * scale.size() : 0);
  }
  // Refers to `variance_weights`.
  BoundConstants constants() const { return {sum_error, sum_tolerance, scale_unit, variance_weights.data()}; }

  BoundKind kind;
  SumPrecision precision;
  ThirdPlane third_plane = ThirdPlane::none;
  std::array<std::int16_t, 2> class_weights = {1, 1};
  std::vector<std::uint8_t> group_of;  // [subject]: 2 x count channel + class
  // These three follow the subjects with a 0, for padding to point at.
  std::vector<std::int32_t> sum_weights;    // [subject], or [split][subject] with 0 for the held-out ones
  std::vector<std::int32_t> tally_weights;  // [subject], where the sums are tallied
  std::vector<std::int32_t> scale;          // [subject]
  std::vector<std::int32_t> lost_scale;     // [position]: the scale of its untyped subjects, or kUnscreened
  std::vector<float> variance_weights;
  float sum_error = 0;
  float sum_tolerance = 0;
  float scale_unit = 0;
  double sum_factor = 0;  // t: from the study's values to the sum channel
};

// Calls `action.template operator()<kind, planes>()`, to pick the kernel that is compiled for these weights.
template <typename Action>
auto with_screen_shape(const ScreenWeights& weights, Action action) {
  return with_bound_kind(weights.kind, [&]<BoundKind kKind>() {
    if (weights.planes() == 2) return action.template operator()<kKind, 2>();
    return action.template operator()<kKind, 3>();
  });
}

// A variable's states but its commonest level, which follows from them by subtraction. The levels
// run from common to rare, and missing is last.
std::vector<int> counted_states(const Variable& variable);

}  // namespace episweep
