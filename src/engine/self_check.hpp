#pragma once

#include "search/backend.hpp"
#include "search/problem.hpp"

namespace episweep {

// Searches a sample of the problem's combinations on the backend and on the CPU, and throws on any
// difference.
void check_against_cpu(const Problem& problem, int order, Backend& backend);

}  // namespace episweep
