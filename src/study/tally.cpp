#include "study/tally.hpp"

#include <map>
#include <tuple>

#include "study/odds_ratios.hpp"
#include "study/statistics.hpp"

namespace episweep::study {
namespace {

Finding finding_of(const GridPoint& point) {
  if (point.scenario.loci() == 0) return Finding::impossible;
  return point.has_effect() ? Finding::power : Finding::false_detection;
}

Tally empty_tally(const Config& config, std::size_t cells) {
  Tally tally;
  if (config.permutations > 0) tally.significant = 0;
  tally.cvc.resize(config.folds * config.repeats + 1);
  tally.errors.resize(cells);
  return tally;
}

void add_outcome(Tally& tally, const Outcome& outcome, bool baseline_found, const LogOddsRatios& truth) {
  ++tally.data_sets;
  tally.found += int{outcome.found};
  tally.gained += int{outcome.found && !baseline_found};
  tally.lost += int{!outcome.found && baseline_found};
  if (outcome.failed()) {
    ++tally.failed;
    return;
  }
  ++tally.cvc.at(outcome.cvc);
  if (tally.significant && outcome.p_value.value() <= kSignificanceLevel) ++*tally.significant;
  for (std::size_t cell = 0; cell < truth.size(); ++cell) {
    if (!truth[cell] || !outcome.log_odds_ratios.at(cell)) continue;
    const double error = *outcome.log_odds_ratios[cell] - *truth[cell];
    Errors& errors = tally.errors[cell];
    errors = {errors.count + 1, errors.sum + error, errors.squares + error * error};
  }
}

}  // namespace

std::optional<Effect> Tally::significant_share() const {
  return significant ? std::optional(wilson_share(*significant, data_sets)) : std::nullopt;
}

std::optional<double> Tally::mean_cvc() const {
  if (failed == data_sets) return std::nullopt;
  double sum = 0;
  for (std::size_t value = 0; value < cvc.size(); ++value) sum += static_cast<double>(value) * cvc[value];
  return sum / (data_sets - failed);
}

std::optional<int> Tally::cvc_quantile(double share) const {
  return failed < data_sets ? std::optional(quantile(cvc, share)) : std::nullopt;
}

std::optional<Effect> Row::share(Finding kind, std::size_t analysis) const {
  if (kind != finding) return std::nullopt;
  return wilson_share(tallies[analysis].found, tallies[analysis].data_sets);
}

std::optional<Effect> Row::gain(const Design& design, std::size_t analysis) const {
  if (!design.baseline || design.baseline == analysis || finding != Finding::power) return std::nullopt;
  const Tally& tally = tallies[analysis];
  return paired_difference(tally.gained, tally.lost, tally.data_sets);
}

std::vector<Row> tally_rows(const Design& design, const OutcomeGrid& outcomes, Items GridPoint::* labels) {
  std::vector<Row> rows;
  std::map<std::tuple<Items, Finding, int>, std::size_t> row_of;
  for (std::size_t index = 0; const GridPoint& point : design.grid.points) {
    const LogOddsRatios truth =
        has_odds_ratios(point.scenario) ? true_log_odds_ratios(point.scenario) : LogOddsRatios{};
    const auto [found, is_new] =
        row_of.try_emplace({point.*labels, finding_of(point), point.scenario.loci()}, rows.size());
    if (is_new) {
      Row& row = rows.emplace_back(Row{point.*labels, finding_of(point), point.scenario.loci(), {}});
      for (const Analysis& analysis : design.analyses)
        row.tallies.push_back(empty_tally(analysis.config, truth.size()));
    }
    for (const std::vector<Outcome>& data_set : outcomes[index++]) {
      const bool baseline_found = design.baseline && data_set[*design.baseline].found;
      for (std::size_t analysis = 0; analysis < data_set.size(); ++analysis) {
        add_outcome(rows[found->second].tallies[analysis], data_set[analysis], baseline_found, truth);
      }
    }
  }
  return rows;
}

int failures(const std::vector<Row>& rows, std::size_t analysis) {
  int failed = 0;
  for (const Row& row : rows) failed += row.tallies[analysis].failed;
  return failed;
}

}  // namespace episweep::study
