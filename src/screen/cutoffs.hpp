#pragma once

#include <span>
#include <vector>

namespace episweep {

// A leaderboard's cutoffs, lowered to cover float rounding. The last is for the sum of the splits' bounds.
void screen_cutoffs(std::span<const double> cutoffs, std::span<float> lowered);

// The same for a screen that never adds its splits' bounds up: one cutoff for each split, at least one of
// which is reached by any combination that reaches one of the leaderboard's.
std::vector<float> split_cutoffs(std::span<const double> cutoffs);

}  // namespace episweep
