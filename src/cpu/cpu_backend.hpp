#pragma once

#include <memory>

#include "cpu/counting.hpp"
#include "search/backend.hpp"
#include "search/problem.hpp"

namespace episweep {

// Searches one order on the threads of the current TBB arena. Without `prune`, it scores every combination
// in full.
std::unique_ptr<Backend> make_cpu_backend(const Problem& problem, int order, bool prune);

// For a caller that must know which way of counting the screen uses.
std::unique_ptr<Backend> make_cpu_backend_counting(const Problem& problem, int order, bool prune,
                                                   Counting counting);

// The name of the instruction set that it uses.
const char* simd_target_name();

}  // namespace episweep
