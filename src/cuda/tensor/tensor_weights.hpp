#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/tensor/layout.hpp"
#include "screen/weights.hpp"

namespace episweep::gpu {

// The integer weights that the tensor-core screens add up. Each digit of a weight costs a counting pass, so
// residuals are rounded far more coarsely than in ScreenWeights, and the limits allow for it.
class TensorWeights {
 public:
  // With `may_use_half`, a policy that allows rounding works in half precision.
  TensorWeights(const Problem& problem, int order, const ScreenWeights& weights, bool may_use_half);

  // From a leaderboard's cutoffs.
  std::vector<kernels::SplitLimit> compute_split_limits(std::span<const double> cutoffs) const;

  BoundKind kind;  // never any_split_t, which t covers
  ThirdPlane third_plane;
  bool uses_half;
  bool has_residual_channel;                        // it is the last
  std::vector<std::vector<std::int32_t>> channels;  // [channel][subject]
  float lost_unit = 1;                              // see kernels::ScreenOutput

 private:
  struct Totals {
    std::array<double, 2> sums{};  // [channel]
    std::array<int, 2> class_counts{};
    double scale = 0;
  };

  void add_class_channel(const Study& study, const ScreenWeights& weights);
  void add_residual_channel(const Problem& problem, int order, const ScreenWeights& weights);
  void sum_splits(const Study& study, const ScreenWeights& weights);
  kernels::SplitLimit compute_accuracy_limit(int split, double cutoff) const;
  void estimate_typed_mean_shift(const Problem& problem, int order);
  kernels::SplitLimit compute_t_limit(int split, float cutoff, float sum_cutoff) const;

  int prefix_cell_count_;
  double scale_unit_ = 1;     // from ScreenWeights::scale to the channels' units
  double error_sum_ = 0;      // of the absolute rounding errors of the residual channel
  double error_norm_ = 0;     // their Euclidean norm
  double sum_tolerance_ = 0;  // of the cell rules
  double square_noise_ = 0;   // the exact scorer's rounding in a sum of squares
  double typed_mean_shift_ =
      0;  // from the mean of all subjects to that of a typical combination's typed ones
  Totals all_subjects_;
  std::vector<Totals> held_out_;  // [split]
};

// False where the margin for half precision would pass many combinations. It grows with the square of a
// fold's size.
bool is_small_cohort_bound_tight(const Study& study);

}  // namespace episweep::gpu
