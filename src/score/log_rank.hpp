#pragma once

#include <array>
#include <cmath>

#include "score/study.hpp"

// The log-rank test walks through the subjects in time, so a CPU does several tests side by side, one to each
// vector lane. Counts are held as doubles, which is exact.
namespace episweep {

// Of one subject in each test: 1 or 0.
template <int kTests>
struct Membership {
  std::array<double, kTests> present;
  std::array<double, kTests> high;
};

// Walks from the latest time to the earliest, calling `enter(subject)` as each subject joins the risk set and
// `at_events(count)` once all subjects of a time with events have.
template <typename Enter, typename AtEvents>
EPISWEEP_HD void walk_risk_sets(const Study& study, Enter enter, AtEvents at_events) {
  int events = 0;
  for (int i = 0; i < study.subjects; ++i) {
    const TimeStep step = study.latest_first[i];
    enter(step.subject);
    events += study.positive[step.subject];
    if (!step.ends_tie || events == 0) continue;
    at_events(events);
    events = 0;
  }
}

EPISWEEP_HD inline double at_least_one(double count) { return count > 1 ? count : 1; }

// U |U| / V of each test; `membership(subject)` gives a Membership.
template <int kTests, typename MembershipOf>
EPISWEEP_HD std::array<double, kTests> log_rank(const Study& study, MembershipOf membership) {
  using Lanes = std::array<double, kTests>;
  Lanes excess{};
  Lanes variance{};
  Lanes at_risk{};
  Lanes high_at_risk{};
  Lanes events{};
  Lanes high_events{};
  const auto enter = [&](int subject) {
    const Membership<kTests> member = membership(subject);
    const double event = study.positive[subject];
    EPISWEEP_INDEPENDENT
    for (int t = 0; t < kTests; ++t) {
      at_risk[t] += member.present[t];
      high_at_risk[t] += member.high[t];
      events[t] += event * member.present[t];
      high_events[t] += event * member.high[t];
    }
  };
  walk_risk_sets(study, enter, [&](int most_events) {
    Lanes weight = events;
    if (most_events > 1) {
      EPISWEEP_INDEPENDENT
      for (int t = 0; t < kTests; ++t) weight[t] *= (at_risk[t] - events[t]) / at_least_one(at_risk[t] - 1);
    }
    EPISWEEP_INDEPENDENT
    for (int t = 0; t < kTests; ++t) {
      const double share = high_at_risk[t] / at_least_one(at_risk[t]);
      excess[t] += high_events[t] - events[t] * share;
      variance[t] += weight[t] * share * (1 - share);
      events[t] = high_events[t] = 0;
    }
  });
  for (int t = 0; t < kTests; ++t)
    excess[t] = variance[t] > 0 ? excess[t] * std::fabs(excess[t]) / variance[t] : 0;
  return excess;
}

}  // namespace episweep
