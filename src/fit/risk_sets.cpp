#include "fit/risk_sets.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace episweep {
namespace {

std::vector<double> event_times_latest_first(const Phenotype& phenotype) {
  std::vector<double> times;
  for (std::size_t i = 0; i < phenotype.values.size(); ++i) {
    if (phenotype.is_case[i]) times.push_back(phenotype.values[i]);
  }
  std::ranges::sort(times, std::greater{});
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

}  // namespace

RiskSets::RiskSets(const Phenotype& phenotype) : subjects_(std::ssize(phenotype.values)) {
  const std::vector<double> times = event_times_latest_first(phenotype);
  const auto times_after = [&](double time) {
    return static_cast<int>(std::ranges::lower_bound(times, time, std::greater{}) - times.begin());
  };
  times_ = std::ssize(times);
  events_.resize(times.size());
  const int top_power = std::bit_width(times.size());
  spans_by_power_.resize(top_power + 1);
  for (int subject = 0; subject < subjects_; ++subject) {
    const int first = times_after(phenotype.values[subject]);
    const int end = phenotype.entry.empty() ? times_ : times_after(phenotype.entry[subject]);
    if (phenotype.is_case[subject]) events_[first].push_back(subject);
    if (first == end) continue;
    // Spans that reach the earliest time share one cut beyond it, so without late entry there is one pass.
    const int power = end == times_ ? top_power : std::bit_width(static_cast<unsigned>(first ^ end)) - 1;
    spans_by_power_[power].push_back({subject, first, end});
  }
}

// Visits the times [begin, end) around each odd multiple of 2^power.
template <typename Visit>
void RiskSets::for_each_cut(int power, Visit visit) const {
  const Index half = Index{1} << power;
  for (Index begin = 0; begin < times_; begin += 2 * half) {
    visit(begin, std::min(begin + half, times_), std::min(begin + 2 * half, times_));
  }
}

Vector RiskSets::sum_by_time(const Vector& per_subject) const {
  Vector sums = Vector::Zero(times_);
  Vector at_edge(times_ + 1);
  for (int power = 0; power < std::ssize(spans_by_power_); ++power) {
    if (spans_by_power_[power].empty()) continue;
    at_edge.setZero();
    for (const Span& span : spans_by_power_[power]) {
      at_edge[span.first] += per_subject[span.subject];
      at_edge[span.end] += per_subject[span.subject];
    }
    for_each_cut(power, [&](Index begin, Index cut, Index end) {
      double begun = 0;
      for (Index time = begin; time < cut; ++time) sums[time] += begun += at_edge[time];
      double unended = 0;
      for (Index time = end - 1; time > cut; --time) sums[time - 1] += unended += at_edge[time];
    });
  }
  return sums;
}

Vector RiskSets::sum_by_subject(const Vector& per_time) const {
  Vector sums = Vector::Zero(subjects_);
  for (int power = 0; power < std::ssize(spans_by_power_); ++power) {
    Vector to_cut = Vector::Zero(times_ + 1);
    for_each_cut(power, [&](Index begin, Index cut, Index end) {
      double before = 0;
      for (Index time = cut - 1; time >= begin; --time) to_cut[time] = before += per_time[time];
      double after = 0;
      for (Index time = cut + 1; time < end; ++time) to_cut[time] = after += per_time[time - 1];
    });
    for (const Span& span : spans_by_power_[power])
      sums[span.subject] = to_cut[span.first] + to_cut[span.end];
  }
  return sums;
}

}  // namespace episweep
