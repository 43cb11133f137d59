#pragma once

#include <cstdint>

#include "score/host_device.hpp"
#include "screen/channels.hpp"

// The tensor-core screens treat a tile as a product of bit matrices: its run gives the *rows*, its lanes the
// columns, and the subjects the inner dimension. The rest of the prefix, up to two variants, selects
// subjects: the last of them is the *inner* variant, and the one before it the *outer* variant.
namespace episweep::kernels {

// A *step* is the inner dimension of one instruction.
inline constexpr int kStepSubjects = 256;
inline constexpr int kStepWords = kStepSubjects / 32;

// A *group* is 8 consecutive positions, and a *panel* is one bit plane of a group. One step of a panel is
// stored as [half of the step][position][4 words], which wgmma and ldmatrix both read without conflicts.
inline constexpr int kGroupSize = 8;
inline constexpr int kPanelBytes = kGroupSize * kStepSubjects / 8;
inline constexpr int kPanelWords = kPanelBytes / 4;

// A block copies whole tiles, which may extend this many panels past the end of an array.
inline constexpr int kMaxTilePanels = 42;

// With missing calls, the planes are the three levels and no cell is derived. Otherwise they are the levels
// but the modal one, whose cells follow from the margins.
EPISWEEP_HD constexpr int get_plane_count(ThirdPlane third) { return third == ThirdPlane::none ? 2 : 3; }
EPISWEEP_HD constexpr bool needs_margins(ThirdPlane third) { return third != ThirdPlane::missing; }

struct GroupRange {
  std::int32_t first = 0;
  std::int32_t count = 0;

  EPISWEEP_HD int get_end() const { return first + count; }
};

// Subjects with one weight, padded to whole steps. It ends where the next one starts.
struct alignas(8) Segment {
  std::int32_t first_step;
  std::int32_t weight;
};

// A count below 2,048 is also the bit pattern of the half-precision number count x 2^-24. Weights up to 2,048
// are exact in half precision, and still are after scaling by 16.
inline constexpr int kMaxHalfCount = 2047;
inline constexpr int kMaxHalfWeight = 2048;
inline constexpr float kHalfWeightScale = 16;
inline constexpr float kHalfUnit = kHalfWeightScale * 0x1p-24F;  // the value of weight 1

// The bound on t divides the size of the high group at these proportions and their complements.
inline constexpr float kTailProportion = 0.07F;
inline constexpr float kMiddleProportion = 0.34F;

// What a policy compares one split's tables with, in the units of the tables. See `compute_split_limits`.
struct alignas(16) SplitLimit {
  // For accuracy.
  float threshold;     // of the sum over cells
  float lost_factor;   // from the scale of untyped subjects to `threshold`
  float label_margin;  // under the sum rule, a cell whose sum is farther from 0 has a known label
  // For t.
  float sum_cutoff;  // of all splits' bounds
  float cutoff;
  float mean;  // of the typed subjects, exact only without missing calls
  float chord_slope;
  float subject_count;
  float squares;     // a lower bound on the sum of squares about 0
  float error_norm;  // the Euclidean norm of the weights' rounding errors
};

EPISWEEP_HD constexpr int divide_rounding_up(int value, int divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace episweep::kernels
