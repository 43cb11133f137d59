#pragma once

#include "cpu/cpu_backend.hpp"
#include "support/sweep.hpp"

namespace episweep::test {

// A screen that counts rubbish may pass everything, and would still give right results. This is the share of
// the combinations that pass once the splits' winners are known, or 1 if one of those is lost.
inline double share_passed(const Problem& problem, int order, Backend& backend) {
  Leaderboard start(problem.study().splits(), 1);
  const Leaderboard expected = search(problem, order, *make_cpu_backend(problem, order, true), start);
  start.raise_cutoffs(expected.cutoffs());
  if (search(problem, order, backend, start) != expected) return 1;
  return static_cast<double>(backend.candidates()) / static_cast<double>(problem.combinations(order).value());
}

}  // namespace episweep::test
