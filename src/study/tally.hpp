#pragma once

#include <optional>
#include <vector>

#include "episweep/details.hpp"
#include "study/design.hpp"
#include "study/outcome.hpp"

namespace episweep::study {

// The errors of one cell's log odds ratio, where both it and the truth are finite.
struct Errors {
  int count = 0;
  double sum = 0;
  double squares = 0;

  std::optional<double> bias() const { return count > 0 ? std::optional(sum / count) : std::nullopt; }
  std::optional<double> mse() const { return count > 0 ? std::optional(squares / count) : std::nullopt; }
};

// One analysis over the data sets of a row. A failed one counts as having found nothing.
struct Tally {
  int data_sets = 0;
  int failed = 0;
  int found = 0;
  int gained = 0;  // found, where the baseline did not
  int lost = 0;
  std::optional<int> significant;  // with permutations
  std::vector<int> cvc;            // how many best models have each value, from 0 to the number of splits
  std::vector<Errors> errors;      // by cell of the penetrance table; none without odds ratios

  std::optional<Effect> significant_share() const;
  std::optional<double> mean_cvc() const;
  std::optional<int> cvc_quantile(double share) const;
};

// What it means that a best model is the causal variants.
enum class Finding { power, false_detection, impossible };

// A scenario, or several that are pooled.
struct Row {
  Items labels;  // for each factor
  Finding finding;
  int loci;
  std::vector<Tally> tallies;  // for each analysis

  // How often an analysis found the causal variants, if that is a finding of this kind.
  std::optional<Effect> share(Finding kind, std::size_t analysis) const;
  // The same less the baseline's, if there is one.
  std::optional<Effect> gain(const Design& design, std::size_t analysis) const;
};

// Pools the scenarios that have the same `labels`, kind of finding and number of loci.
std::vector<Row> tally_rows(const Design& design, const OutcomeGrid& outcomes, Items GridPoint::* labels);

// How many data sets of all the rows an analysis failed on.
int failures(const std::vector<Row>& rows, std::size_t analysis);

}  // namespace episweep::study
