#pragma once

#include "search/backend.hpp"
#include "search/problem.hpp"

namespace episweep {

struct SamplingOptions {
  double combination_count;  // of the sweep to estimate, which may be larger than the timed problem's
  double min_seconds;        // of a sample
};

// The time of a sweep of one order, from timing random samples of the problem's tiles.
double estimate_seconds(const Problem& problem, int order, int top, Backend& backend,
                        const SamplingOptions& options);

}  // namespace episweep
