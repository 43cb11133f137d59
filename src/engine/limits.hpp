#pragma once

#include "search/problem.hpp"

namespace episweep {

// Throws an InputError for an order above the variable count, too many combinations or too large a table.
void check_order(const Problem& problem, int order);

// How many threads can search this order in 200 MB plus 0.3 of the packed genotypes; at least one.
int threads_that_fit(const Problem& problem, int order);

// `config.threads` or, for 0, the CPUs that this process may use.
int thread_count(const Config& config);

}  // namespace episweep
