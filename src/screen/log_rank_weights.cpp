#include "screen/log_rank_weights.hpp"

#include <algorithm>
#include <utility>

#include "score/log_rank.hpp"
#include "screen/channels.hpp"

namespace episweep {
namespace {

// Calls `enter(subject, trains, at risk before it)` and `at_events(events, at risk)`, which count only a
// split's training subjects. `trains` is 1 or 0, since a branch on it would often be mispredicted.
template <typename Enter, typename AtEvents>
void walk_training_set(const Study& study, int split, Enter enter, AtEvents at_events) {
  const int repeat = split / study.folds;
  int at_risk = 0;
  int events = 0;
  const auto count_if_training = [&](int subject) {
    const int trains = study.held_out_split(repeat, subject) != split ? 1 : 0;
    enter(subject, trains, at_risk);
    at_risk += trains;
    events += trains * study.positive[subject];
  };
  walk_risk_sets(study, count_if_training, [&](int) { at_events(std::exchange(events, 0), at_risk); });
}

}  // namespace

LogRankWeights::LogRankWeights(const Study& study)
    : bin_of(study.subjects), variance_weights(static_cast<std::size_t>(study.splits()) * kTimeBins * 2) {
  // Bins hold equal numbers of events, and never divide a tie.
  const auto all_events = std::count(study.positive, study.positive + study.subjects, 1);
  std::int64_t later_events = 0;
  int bin = kTimeBins - 1;
  for (int i = 0; i < study.subjects; ++i) {
    const TimeStep step = study.latest_first[i];
    bin_of[step.subject] = bin;
    later_events += study.positive[step.subject];
    if (step.ends_tie && bin > 0 && later_events * kTimeBins >= all_events * (kTimeBins - bin)) --bin;
  }

  for (int split = 0; split < study.splits(); ++split) {
    double in_later_bins = 0;
    int later_bin = kTimeBins;
    const auto enter = [&](int subject, int /*trains*/, double at_risk) {
      if (bin_of[subject] + 1 < later_bin) in_later_bins = at_risk;
      later_bin = bin_of[subject] + 1;
    };
    walk_training_set(study, split, enter, [&](double events, double at_risk) {
      if (later_bin == kTimeBins || at_risk <= 1) return;
      const double weight = events * (at_risk - events) / ((at_risk - 1) * at_risk * at_risk);
      variance_weights[2 * (split * kTimeBins + later_bin)] += weight;
      variance_weights[2 * (split * kTimeBins + later_bin) + 1] += weight * (at_risk - in_later_bins);
    });
  }
}

std::vector<double> martingale_residuals(const Study& study, int split) {
  std::vector<double> residuals(study.subjects);
  double hazard = 0;
  std::vector<double> trained(study.subjects);
  const auto enter = [&](int subject, int trains, int /*at_risk*/) {
    residuals[subject] = study.positive[subject] + hazard;
    trained[subject] = trains;
  };
  walk_training_set(study, split, enter,
                    [&](double events, double at_risk) { hazard += events / at_least_one(at_risk); });
  for (int s = 0; s < study.subjects; ++s) residuals[s] = (residuals[s] - hazard) * trained[s];
  return residuals;
}

}  // namespace episweep
