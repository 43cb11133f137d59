#include "study/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace episweep::study {
namespace {

constexpr double kZ95 = 1.959963984540054;

}  // namespace

Effect wilson_share(int successes, int trials) {
  const double share = static_cast<double>(successes) / trials;
  const double centre = (successes + kZ95 * kZ95 / 2) / (trials + kZ95 * kZ95);
  const double margin = kZ95 * std::sqrt(successes * (1 - share) + kZ95 * kZ95 / 4) / (trials + kZ95 * kZ95);
  return {share, Interval{successes == 0 ? 0 : centre - margin, successes == trials ? 1 : centre + margin}};
}

Effect paired_difference(int only_first, int only_second, int pairs) {
  const double excess = only_first - only_second;
  const double size = pairs + 2;
  const double margin = kZ95 * std::sqrt(only_first + only_second + 1 - excess * excess / size) / size;
  return {excess / pairs,
          Interval{std::max(-1.0, excess / size - margin), std::min(1.0, excess / size + margin)}};
}

int quantile(const std::vector<int>& histogram, double share) {
  std::vector<int> sums(histogram.size());
  std::partial_sum(histogram.begin(), histogram.end(), sums.begin());
  return static_cast<int>(std::ranges::lower_bound(sums, std::max(1.0, share * sums.back())) - sums.begin());
}

}  // namespace episweep::study
