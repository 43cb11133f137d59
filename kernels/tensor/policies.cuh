#pragma once

#include <cuda_fp16.h>

#include <array>

#include "kernels/lanes.cuh"
#include "kernels/tensor/layout.hpp"

// A *policy* is the epilogue of both tensor-core screens. The kernels give it each typed cell of one split's
// training table, as kChannelCount sums of weights, and add up its State over the cells of the prefix. Its
// Decision then takes each split's State, with at least the scale of the untyped subjects as `lost`. The
// combination passes unless `compute_excess` is negative. docs/gpu.md derives the bounds and their rounding
// margins.
//
// With kAllowsRounding, the kernels may hold cells in 16 bits, and Number may be two half-precision numbers.
// They may add their rounding error to element 0 of the State.
namespace episweep::kernels {

__device__ inline __half2 absolute(__half2 value) { return __habs2(value); }
__device__ inline float absolute(float value) { return fabsf(value); }
__device__ inline __half2 get_maximum(__half2 a, __half2 b) { return __hmax2(a, b); }
__device__ inline float get_maximum(float a, float b) { return fmaxf(a, b); }

template <typename Number>
__device__ Number broadcast(float value) {
  if constexpr (std::is_same_v<Number, __half2>) {
    return __float2half2_rn(value);
  } else {
    return value;
  }
}

// The numerator of AccuracyBound: channel 0 is weighted by class, and channel 1 is the sum that labels a
// cell.
template <BoundKind kKind, ThirdPlane kThird>
struct AccuracyPolicy {
  static constexpr ThirdPlane kThirdPlane = kThird;
  static constexpr int kChannelCount = channels_of(kKind).size();
  static constexpr bool kAllowsRounding = kKind == BoundKind::accuracy;
  static constexpr bool kHasMissing = kThird == ThirdPlane::missing;

  // The spread, then the imbalance. Without missing calls the imbalance is part of the threshold.
  template <typename Number>
  using State = std::array<Number, kHasMissing ? 2 : 1>;

  template <typename Number>
  __device__ static void add_cell(State<Number>& state, const std::array<Number, kChannelCount>& cell,
                                  const SplitLimit& limit) {
    Number term = absolute(cell[0]);
    if constexpr (kKind == BoundKind::sum_rule_accuracy) {
      if (absolute(cell[1]) > limit.label_margin) term = cell[1] > 0 ? cell[0] : -cell[0];
    }
    state[0] += term;
    if constexpr (kHasMissing) state[1] += cell[0];
  }

  // The thresholds come from `split_cutoffs`, since a sum over splits would need more than half precision.
  template <typename Number>
  struct Decision {
    Number max_excess = broadcast<Number>(-1);

    __device__ void add_split(const State<Number>& state, const SplitLimit& limit, Number lost) {
      Number gain = state[0];
      if constexpr (kHasMissing) gain += absolute(state[1]) + lost * broadcast<Number>(limit.lost_factor);
      max_excess = get_maximum(max_excess, gain - broadcast<Number>(limit.threshold));
    }
    __device__ Number compute_excess(const SplitLimit& /*limit*/) const { return max_excess; }
  };
};

// Bounds t for every division of the cells into two groups, so it holds for rounded weights and after EM.
// Channel 0 is a cell's subject count n, and s is channel 1 minus n x an estimate of the mean.
//
// A high group of h subjects has a sum of at most sqrt(h Q), where Q adds s^2 / n over the cells with s > 0,
// and at most slope x h + the sum of max(s - slope x n, 0), for any slope. The first limit serves for small
// groups, the second with `chord_slope` for medium ones and with slope 0 in the middle. The low group is
// symmetric. Along a line, the standardized difference between the groups is largest at one of the ends.
template <ThirdPlane kThird>
struct TPolicy {
  static constexpr ThirdPlane kThirdPlane = kThird;
  static constexpr int kChannelCount = 2;
  static constexpr bool kAllowsRounding = false;
  static constexpr bool kHasMissing = kThird == ThirdPlane::missing;

  enum Term { distance, distance_above, distance_below, squares, signed_squares, subject_count, sum };
  template <typename Number>
  using State = std::array<Number, kHasMissing ? 7 : 5>;

  __device__ static void add_cell(State<float>& state, const std::array<float, 2>& cell,
                                  const SplitLimit& limit) {
    const float n = cell[0];
    const float s = fmaf(-limit.mean, n, cell[1]);
    const float mean = __fdividef(s, fmaxf(n, 1));
    state[distance] += fabsf(s);
    state[distance_above] += fabsf(fmaf(-limit.chord_slope, n, s));
    state[distance_below] += fabsf(fmaf(limit.chord_slope, n, s));
    state[squares] = fmaf(s, mean, state[squares]);
    state[signed_squares] = fmaf(fabsf(s), mean, state[signed_squares]);
    if constexpr (kHasMissing) {
      state[subject_count] += n;
      state[sum] += s;
    }
  }

  // This bound is the loosest, so it is compared with the top list's cutoff as a sum over the splits.
  template <typename Number>
  struct Decision {
    Verdict verdict = Verdict::start();

    __device__ void add_split(const State<float>& state, const SplitLimit& limit, float lost) {
      verdict.add(compute_bound(state, limit, lost), limit.cutoff);
    }
    __device__ float compute_excess(const SplitLimit& limit) const {
      return verdict.finish(limit.sum_cutoff);
    }
  };

 private:
  __device__ static float compute_bound(const State<float>& state, const SplitLimit& limit, float lost) {
    constexpr float kInflation = 1.001F;  // covers all float rounding here and in `add_cell`
    float n = limit.subject_count;
    float total = 0;
    if constexpr (kHasMissing) {
      n = state[subject_count];
      total = state[sum];
    }
    const float inverse_root = rsqrtf(fmaxf(n, 1));
    const float offset = fabsf(total) * inverse_root;

    // Twice the most that a group with this proportion of the subjects lies above the mean, over sqrt(h l /
    // n).
    const auto standardize = [&](float twice_distance, float proportion) {
      return twice_distance * (0.5F / std::sqrt(proportion * (1 - proportion)));
    };
    const auto evaluate_chords = [&](float proportion) {
      const float shift = (1 - 2 * proportion) * total;
      const float distance_sum = fmaxf(state[distance_above] + shift, state[distance_below] - shift);
      return standardize(distance_sum - (1 - 2 * proportion) * limit.chord_slope * n, proportion);
    };
    const float middle =
        standardize(state[distance] + (1 - 2 * kMiddleProportion) * fabsf(total), kMiddleProportion);
    const float lines =
        fmaxf(middle, fmaxf(evaluate_chords(kTailProportion), evaluate_chords(kMiddleProportion)));
    const float tail = (compute_root(0.5F * (state[squares] + fabsf(state[signed_squares]))) +
                        std::sqrt(kTailProportion) * offset) *
                       (1 / std::sqrt(1 - kTailProportion));
    const float contrast =
        kInflation * fmaxf((lines + 1e-4F * limit.chord_slope * n) * inverse_root, tail) + limit.error_norm;

    const float mean_term = kInflation * (offset + fabsf(limit.mean) * n * inverse_root) + limit.error_norm;
    const float within = limit.squares - lost - mean_term * mean_term - contrast * contrast;
    return within > 0 ? contrast * compute_root(fmaxf(n - 2, 0)) * rsqrtf(within) : kUnbounded;
  }

  // Of a value that is not negative, without the IEEE square root's subroutine.
  __device__ static float compute_root(float value) { return value * rsqrtf(fmaxf(value, 1e-30F)); }
};

template <BoundKind kKind, ThirdPlane kThird>
using Policy = std::conditional_t<kKind == BoundKind::t, TPolicy<kThird>, AccuracyPolicy<kKind, kThird>>;

}  // namespace episweep::kernels
