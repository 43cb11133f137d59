#pragma once

#include "episweep/results.hpp"
#include "schedule/state.hpp"
#include "search/problem.hpp"

namespace episweep {

// The results of a job whose state is finished, with all its shards merged.
Results conclude(const Problem& problem, const Config& config, const JobState& state);

// Appends one order of a finished permutation.
void add_to_outcome(const Problem& permuted, int order, const Leaderboard& leaderboard,
                    PermutationOutcome& outcome);

}  // namespace episweep
