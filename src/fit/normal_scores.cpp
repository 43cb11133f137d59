#include "fit/normal_scores.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>

namespace episweep {

std::vector<double> normal_scores(std::span<const double> ascending) {
  std::vector<double> scores;
  while (scores.size() < ascending.size()) {
    const std::size_t first = scores.size();
    const std::size_t end = std::ranges::upper_bound(ascending, ascending[first]) - ascending.begin();
    const double share = static_cast<double>(first + end) / static_cast<double>(2 * ascending.size());
    scores.resize(end, quantile(boost::math::normal(), share));
  }
  return scores;
}

}  // namespace episweep
