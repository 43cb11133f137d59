#pragma once

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"
#include "episweep/results.hpp"
#include "search/problem.hpp"

namespace episweep {

// Gives the reported models their details, and notes the kinds of trait and of permutation, which the
// outputs need to word them. `problem` is that of the cohort's variables.
void interpret(const Cohort& cohort, const Problem& problem, const Config& config, Results& results);

}  // namespace episweep
