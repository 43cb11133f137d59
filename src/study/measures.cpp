#include "study/measures.hpp"

#include <cmath>

namespace episweep::study {
namespace {

std::optional<Mark> share_mark(const std::optional<Effect>& share, const Tally& tally) {
  if (!share) return std::nullopt;
  return Mark{share->estimate,
              *share->interval,
              {},
              fmt::format("{:.3f}{}", share->estimate, tally.failed > 0 ? " †" : "")};
}

std::optional<Mark> cvc_mark(const Row& row, std::size_t analysis) {
  const Tally& tally = row.tallies[analysis];
  if (!tally.mean_cvc()) return std::nullopt;
  const auto at = [&](double share) { return static_cast<double>(*tally.cvc_quantile(share)); };
  return Mark{
      at(0.5), {at(0.05), at(0.95)}, Interval{at(0.25), at(0.75)}, fmt::format("{:.1f}", *tally.mean_cvc())};
}

const Errors* first_cell(const Row& row, std::size_t analysis) {
  const std::vector<Errors>& cells = row.tallies[analysis].errors;
  return cells.empty() || cells.front().count == 0 ? nullptr : &cells.front();
}

std::optional<Mark> bias_mark(const Row& row, std::size_t analysis) {
  const Errors* errors = first_cell(row, analysis);
  if (errors == nullptr) return std::nullopt;
  const double bias = *errors->bias();
  const double spread = std::sqrt(std::max(0.0, *errors->mse() - bias * bias));
  return Mark{bias, {bias - spread, bias + spread}, {}, fmt::format("{:+.3f}", bias)};
}

std::optional<Mark> mse_mark(const Row& row, std::size_t analysis) {
  const Errors* errors = first_cell(row, analysis);
  if (errors == nullptr) return std::nullopt;
  return Mark{*errors->mse(), {0, *errors->mse()}, {}, fmt::format("{:.4f}", *errors->mse())};
}

}  // namespace

std::vector<Measure> measures(const Design& design) {
  const auto share_of = [](Finding kind) {
    return [kind](const Row& row, std::size_t analysis) {
      return share_mark(row.share(kind, analysis), row.tallies[analysis]);
    };
  };
  return {
      {"power", "Power",
       "The share of the data sets whose best model is exactly the causal variants, with its 95% interval.",
       1, share_of(Finding::power)},
      {"gain", "Gain in power", "Power less the baseline’s on the same data sets, with its 95% interval.", 0,
       [&design](const Row& row, std::size_t analysis) {
         return share_mark(row.gain(design, analysis), row.tallies[analysis]);
       }},
      {"false-detection", "False detection",
       "The share of the data sets whose best model is the planted variants although they have no effect, "
       "with its 95% interval. If all variants have one allele frequency, chance gives one over the number "
       "of combinations.",
       0, share_of(Finding::false_detection)},
      {"significant", "Significant searches",
       "The share of the data sets with a permutation p-value of at most 0.05, with its 95% interval.", 0,
       [](const Row& row, std::size_t analysis) {
         return share_mark(row.tallies[analysis].significant_share(), row.tallies[analysis]);
       }},
      {"cvc", "Cross-validation consistency",
       "The folds that the best model won. The dot is the median, the bar holds the middle half and the line "
       "90% of the data sets. The number is the mean.",
       1, cvc_mark},
      {"bias", "Bias of the log odds ratio",
       "Estimate less truth, in the cell with no minor allele at any causal variant: the mean, and one "
       "standard deviation to each side. odds_ratios.tsv has every cell.",
       0, bias_mark},
      {"mse", "MSE of the log odds ratio", "The mean squared error in the same cell.", 0, mse_mark},
  };
}

}  // namespace episweep::study
