#pragma once

#include <cstdint>
#include <vector>

#include "score/study.hpp"

namespace episweep {

// The linear parts of the log-rank statistic when every subject is typed. With h high and l low subjects at
// risk, U is the sum of the high subjects' residuals, and V the sum over event times of w h l.
//
// At an event, the h' high and l' low subjects of all later time bins are at risk, with e others. However
// those divide, h l >= h' l' + e min(h', l').
struct LogRankWeights {
  explicit LogRankWeights(const Study& study);

  std::vector<std::uint8_t> bin_of;      // [subject]: later times have higher bins
  std::vector<double> variance_weights;  // [split][first of the later bins]: the sum of w, then that of w e
};

// Each subject's events less expected events in a split's training set; 0 for those that it holds out.
std::vector<double> martingale_residuals(const Study& study, int split);

}  // namespace episweep
