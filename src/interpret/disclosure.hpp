#pragma once

#include "episweep/results.hpp"

// Results get shared, so they hold no single subject's trait value or event time.
namespace episweep {

inline constexpr int kMinDisclosedSubjectCount = 5;

// Removes the mean, standard deviation and median of fewer than kMinDisclosedSubjectCount subjects. Rounds
// any other median survival, which is one subject's event time, to two significant digits.
void suppress_subject_values(Outcomes& outcomes);

// The same for every cell and risk group. A small group also loses its curve and its difference of means.
void suppress_subject_values(Results& results);

}  // namespace episweep
