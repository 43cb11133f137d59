#include "fit/cell_regression.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "fit/cell_likelihood.hpp"
#include "fit/submodel.hpp"
#include "fit/tails.hpp"

namespace episweep {
namespace {

// Of the standardised trait. Less than this per subject is the rounding error of a perfect fit.
constexpr double kLeastSquares = 1e-12;
// The standard error of a log ratio that has gone towards infinity is in the thousands.
constexpr double kLargestFiniteError = 100;
// Two fits with one limit differ by less than this.
constexpr double kLeastStatistic = 1e-4;

struct Comparison {
  RatioTest test;
  // Of the larger model's last coefficient, if the test has degrees of freedom.
  double estimate = 0;
  double standard_error = 0;
  int residual_df = 0;
};

Matrix covariate_columns(const Phenotype& phenotype) {
  const Design design(phenotype);
  return design.columns().rightCols(design.size() - 1);
}

}  // namespace

class CellRegression::Data {
 public:
  Data(const Phenotype& phenotype, const Timeline& timeline)
      : phenotype_(phenotype), covariates_(covariate_columns(phenotype)), timeline_(timeline) {
    if (!is_linear()) return;
    trait_ = to_vector(phenotype.values);
    trait_scale_ = standardise(trait_).scale;
  }

  bool is_linear() const { return phenotype_.kind == TraitKind::quantitative; }

  std::optional<Comparison> compare(const Partition& partition, const std::vector<CellSet>& smaller,
                                    const std::vector<CellSet>& larger) const {
    const int subjects = phenotype_.subjects() - std::ranges::count(partition.cell_of, kNoCell);
    const std::unique_ptr<Likelihood> likelihood = likelihood_of(partition);
    const Submodels models(*likelihood, partition.cells + covariates_.cols(), subjects);
    const Submodels::Terms reduced_terms = models.independent(with_covariates(smaller, partition.cells));
    const Submodels::Terms full_terms = models.independent(with_covariates(larger, partition.cells));
    const int df = std::ssize(full_terms) - std::ssize(reduced_terms);
    const int residual_df = subjects - std::ssize(full_terms);
    if (df <= 0) return Comparison{};
    const std::optional<Maximum> reduced = models.fit(reduced_terms);
    const std::optional<Maximum> full = models.fit(full_terms);
    if (!reduced || !full || (is_linear() && residual_df <= 0)) return std::nullopt;

    const Index last = std::ssize(full_terms) - 1;
    Comparison result{{.df = df}, full->parameters[last], std::sqrt(full->covariance(last, 0)), residual_df};
    if (is_linear()) {
      const auto squares = [&](const Maximum& fit) {
        return std::max(-2 * fit.log_likelihood, kLeastSquares * subjects);
      };
      const double share = std::min(1.0, squares(*full) / squares(*reduced));
      result.test.statistic = subjects * std::log(1 / share);
      result.test.log10_p = log10_f_tail(share, df, residual_df);
      result.estimate *= trait_scale_;
      result.standard_error *= trait_scale_ * std::sqrt(squares(*full) / residual_df);
    } else {
      result.test.statistic = std::max(0.0, 2 * (full->log_likelihood - reduced->log_likelihood));
      result.test.log10_p = log10_chi_square_tail(result.test.statistic, df);
    }
    result.test.log10_adjusted_p = result.test.log10_p;
    return result;
  }

 private:
  std::unique_ptr<Likelihood> likelihood_of(const Partition& partition) const {
    if (is_linear()) return linear_in_cells(partition, covariates_, trait_);
    if (phenotype_.kind == TraitKind::survival) return cox_in_cells(partition, covariates_, timeline_);
    return logistic_in_cells(partition, covariates_, phenotype_.is_case);
  }

  Submodels::Terms with_covariates(const std::vector<CellSet>& sets, int cells) const {
    Submodels::Terms terms;
    for (int j = 0; j < covariates_.cols(); ++j) terms.push_back({cells + j});
    terms.append_range(sets);
    return terms;
  }

  const Phenotype& phenotype_;
  Matrix covariates_;
  const Timeline& timeline_;
  Vector trait_;  // standardised
  double trait_scale_ = 1;
};

CellRegression::CellRegression(const Phenotype& phenotype, const Timeline& timeline)
    : data_(std::make_unique<Data>(phenotype, timeline)) {}
CellRegression::~CellRegression() = default;

std::optional<RatioTest> CellRegression::test(const Partition& partition,
                                              const std::vector<CellSet>& simpler) const {
  std::vector<CellSet> each_cell(partition.cells);
  for (int cell = 0; cell < partition.cells; ++cell) each_cell[cell] = {cell};
  const std::optional<Comparison> comparison = data_->compare(partition, simpler, each_cell);
  return comparison ? std::optional(comparison->test) : std::nullopt;
}

std::optional<GroupContrast> CellRegression::contrast(const Partition& groups) const {
  const std::optional<Comparison> comparison = data_->compare(groups, {{0, 1}}, {{0, 1}, {1}});
  if (!comparison || comparison->test.df == 0) return std::nullopt;
  const auto& [test, estimate, error, residual_df] = *comparison;

  const double log10_half = test.log10_p - std::log10(2.0);
  GroupContrast result{
      {}, estimate > 0 ? log10_half : std::log1p(-std::pow(10, log10_half)) / std::numbers::ln10};
  if (data_->is_linear()) {
    const double margin = student_margin(residual_df) * error;
    result.effect = {estimate, Interval{estimate - margin, estimate + margin}};
  } else if (error < kLargestFiniteError) {
    const double margin = kNormalMargin * error;
    result.effect = {std::exp(estimate), Interval{std::exp(estimate - margin), std::exp(estimate + margin)}};
  } else if (test.statistic > kLeastStatistic) {
    result.effect.estimate = estimate > 0 ? std::numeric_limits<double>::infinity() : 0;
  } else {
    return std::nullopt;  // the covariates alone determine every outcome that could tell the groups apart
  }
  return result;
}

}  // namespace episweep
