#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What a model means. docs/significance.md defines every figure; one that is absent does not exist for these
// data, or is beyond a limit stated there. All are of the subjects typed for the model, unless noted.
namespace episweep {

inline constexpr double kSignificanceLevel = 0.05;

struct Interval {
  double low = 0;
  double high = 0;

  bool operator==(const Interval&) const = default;
};

// A ratio may be 0 or infinite, and then has no interval.
struct Effect {
  double estimate = 0;
  std::optional<Interval> interval = {};  // 95%

  bool operator==(const Effect&) const = default;
};

// A likelihood-ratio test. Without degrees of freedom there is nothing to test, and p is 1.
struct RatioTest {
  double statistic = 0;
  int df = 0;
  double log10_p = 0;
  double log10_adjusted_p = 0;  // Bonferroni, for the combinations of its order

  bool passes() const { return log10_adjusted_p <= std::log10(kSignificanceLevel); }
  bool operator==(const RatioTest&) const = default;
};

struct Locus {
  std::string chromosome;
  std::int64_t position = 0;

  auto operator<=>(const Locus&) const = default;
};

struct VariantDetails {
  bool is_factor = false;
  std::vector<std::string> genotypes;  // its levels, such as A/G
  int commonest = 0;                   // index into `genotypes`
  std::optional<Locus> locus = {};
  std::optional<RatioTest> own_effect = {};  // on all subjects typed for this variant
  double information = 0;                    // about the trait, in bits per subject

  bool operator==(const VariantDetails&) const = default;
};

struct PairDetails {
  std::array<int, 2> variants{};              // indices into the model's variants, ascending
  std::optional<double> r2 = {};              // on all subjects typed for both
  std::optional<std::int64_t> distance = {};  // in bases, on one chromosome
  double information_gain = 0;  // the pair's less each one's own: synergy if > 0, else redundancy

  bool is_linked() const {
    constexpr double kLinkedR2 = 0.2;
    return r2 >= kLinkedR2;
  }
  bool operator==(const PairDetails&) const = default;
};

struct CaseCounts {
  double cases = 0;
  double controls = 0;

  bool operator==(const CaseCounts&) const = default;
};

// The trait in a cell or in a risk group. Only the fields of the trait's kind are set.
struct Outcomes {
  int subjects = 0;
  int cases = 0;  // for survival, events

  std::optional<double> mean = {};
  std::optional<double> standard_deviation = {};

  double expected_events = 0;  // from the risk sets, as in the log-rank test
  std::optional<double> median_survival = {};

  int controls() const { return subjects - cases; }
  bool operator==(const Outcomes&) const = default;
};

struct Cell {
  std::vector<int> levels;  // for each variant, an index into its `genotypes`
  bool high = false;
  Outcomes outcomes = {};
  std::optional<CaseCounts> completed = {};  // case/control, where EM had missing calls to share out
  std::optional<Effect> odds_ratio = {};     // case/control, unless the cell is empty

  bool operator==(const Cell&) const = default;
};

// A Kaplan-Meier curve has the value `survival` from `time` on. It starts at (0, 1). Times lie on a regular
// grid, so that none is a subject's own.
struct SurvivalStep {
  double time = 0;
  double survival = 1;
  int at_risk = 0;

  bool operator==(const SurvivalStep&) const = default;
};

// For case/control, the two groups' cases and controls are the confusion matrix.
struct RiskGroup {
  Outcomes outcomes = {};
  std::vector<SurvivalStep> curve = {};  // only for the best model of an order; at most about 100 steps

  bool operator==(const RiskGroup&) const = default;
};

struct ModelDetails {
  std::vector<VariantDetails> variants;  // as in Model::variants
  std::vector<PairDetails> pairs;        // every pair of them
  std::vector<Cell> cells;               // empty ones too; the first variant varies fastest
  RiskGroup high;
  RiskGroup low;
  // High against low, given the covariates: an odds ratio, a difference of means or a hazard ratio.
  // It is optimistic, because the same subjects chose the model and its labels.
  std::optional<Effect> effect;
  // All cells against all lower-order terms and the covariates. Absent at order 1: see `own_effect`.
  std::optional<RatioTest> interaction;
  // The same without thin cells, or on a quantitative trait's normal scores. Only where `interaction` passes.
  std::optional<RatioTest> cautious_interaction;
  double information = 0;       // of all cells, in bits per subject
  double information_gain = 0;  // less each variant's own
  // The rank, from 1, of the first model in the order's top list that this one is a proxy of, or its own.
  std::optional<int> proxy_group;

  std::vector<std::string> genotypes_of(const Cell& cell) const {
    std::vector<std::string> names(variants.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = variants[i].genotypes[cell.levels[i]];
    return names;
  }
  std::optional<double> largest_r2() const {
    std::optional<double> largest;
    for (const PairDetails& pair : pairs) largest = pair.r2 > largest ? pair.r2 : largest;
    return largest;
  }
  bool passes_interaction_tests() const {
    return interaction && interaction->passes() && cautious_interaction && cautious_interaction->passes();
  }
  bool has_linked_pair() const { return std::ranges::any_of(pairs, &PairDetails::is_linked); }
  // Every claim of an interaction needs this. Variants in LD can tag the main effect of an untyped variant.
  bool shows_interaction() const { return passes_interaction_tests() && !has_linked_pair(); }
  bool operator==(const ModelDetails&) const = default;
};

}  // namespace episweep
