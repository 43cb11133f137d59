#include "screen/cutoffs.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace episweep {

void screen_cutoffs(std::span<const double> cutoffs, std::span<float> lowered) {
  const auto splits = static_cast<double>(cutoffs.size() - 1);
  const double slack = (splits + 16) * std::numeric_limits<float>::epsilon();
  for (std::size_t i = 0; i < cutoffs.size(); ++i) {
    const double cutoff = i + 1 < cutoffs.size() ? cutoffs[i] : cutoffs[i] * splits;
    lowered[i] = static_cast<float>(cutoff - slack * std::abs(cutoff));
  }
}

// If the cutoffs' mean is no more than the top list's, a mean that reaches that has a term that reaches its
// own. Lowering them all alike keeps the differences between splits that the leading models share.
std::vector<float> split_cutoffs(std::span<const double> cutoffs) {
  std::vector<double> shifted(cutoffs.begin(), cutoffs.end());
  const auto splits = std::span(shifted).first(shifted.size() - 1);
  const double mean = std::accumulate(splits.begin(), splits.end(), 0.0) / static_cast<double>(splits.size());
  if (mean > cutoffs.back()) {
    const double shift = mean - cutoffs.back() + 1e-9 * std::abs(mean);
    for (double& cutoff : splits) cutoff -= shift;
  }
  std::vector<float> lowered(cutoffs.size());
  screen_cutoffs(shifted, lowered);
  lowered.pop_back();
  return lowered;
}

}  // namespace episweep
