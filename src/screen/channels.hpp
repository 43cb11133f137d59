#pragma once

#include <cstdint>

#include "score/host_device.hpp"

// A screen proves, with an upper bound on each split's training score, that a combination reaches no cutoff.
// It sees a cell as a few 32-bit *channels*, each a sum of weights over the cell's subjects. Sums are linear,
// so most cells and all training tables follow from others by subtraction.
namespace episweep {

enum class BoundKind { accuracy, weighted_accuracy, sum_rule_accuracy, t, any_split_t, log_rank };

inline constexpr int kTimeBins = 8;

// The bounds' allowance for adding floats holds up to this many cells in a prefix.
inline constexpr int kMaxPrefixCells = 256;

// The count channels come first: each weighs a subject by its class. The sum channel weighs each subject on
// its own.
struct Channels {
  int counts;
  bool has_sum;
  bool sum_differs_by_split;

  EPISWEEP_HD constexpr int size() const { return counts + (has_sum ? 1 : 0); }
  // Whether a CPU counts the subjects in the low bits of their sum.
  EPISWEEP_HD constexpr bool is_tallied() const { return counts == 1 && has_sum; }
  // Within a fold, subjects are grouped by count channel and then by class.
  EPISWEEP_HD constexpr int groups() const { return counts > 0 ? 2 * counts : 1; }
};

EPISWEEP_HD constexpr Channels channels_of(BoundKind kind) {
  if (kind == BoundKind::log_rank) return {kTimeBins, true, true};
  return {kind == BoundKind::weighted_accuracy ? 0 : 1, kind != BoundKind::accuracy, false};
}

// A lane's variable has two bit planes for its rarer levels, and a third where some variable needs it.
enum class ThirdPlane { none, missing, level };

// Marks a variable that the screen cannot bound, so that its combinations all pass.
inline constexpr std::int32_t kUnscreened = -1;

struct BoundConstants {
  float sum_error;                // the sum over the subjects of how far rounding moves their sum channel
  float sum_tolerance;            // the cell rules' tolerance, in units of the sum channel
  float scale_unit;               // t: one unit of scale, in squared units of the sum channel
  const float* variance_weights;  // log-rank: see LogRankWeights
};

// Calls `action.template operator()<kind>()`.
template <typename Action>
auto with_bound_kind(BoundKind kind, Action action) {
  switch (kind) {
    case BoundKind::accuracy:
      return action.template operator()<BoundKind::accuracy>();
    case BoundKind::weighted_accuracy:
      return action.template operator()<BoundKind::weighted_accuracy>();
    case BoundKind::sum_rule_accuracy:
      return action.template operator()<BoundKind::sum_rule_accuracy>();
    case BoundKind::t:
      return action.template operator()<BoundKind::t>();
    case BoundKind::any_split_t:
      return action.template operator()<BoundKind::any_split_t>();
    case BoundKind::log_rank:
      break;
  }
  return action.template operator()<BoundKind::log_rank>();
}

}  // namespace episweep
