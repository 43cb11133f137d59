#pragma once

#include <vector>

#include "episweep/details.hpp"

namespace episweep::study {

// A share with its 95% Wilson interval. `trials` is positive.
Effect wilson_share(int successes, int trials);

// The difference of two shares of the same `pairs`, from the pairs in which only one side succeeded. Its 95%
// interval is Agresti and Min's: Wald's, with half a pair added to each of the four kinds.
Effect paired_difference(int only_first, int only_second, int pairs);

// The least value at or below which `share` of a histogram lies. The histogram is not all zero.
int quantile(const std::vector<int>& histogram, double share);

}  // namespace episweep::study
