#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "episweep/error.hpp"
#include "fit/error_distribution.hpp"
#include "fit/newton.hpp"
#include "fit/null_fit.hpp"
#include "fit/residuals.hpp"

namespace episweep {
namespace {

// Errors this much narrower than the log times mean that the event times are fitted exactly.
constexpr double kLargestPrecision = 1e5;
// Newton's method comes down an exponential tail one unit at a time, so it must not start far up one.
constexpr double kLargestFirstError = 5;

// The parameters are coefficients / scale and then the precision, 1 / scale. Unlike the usual ones, they
// make the log-likelihood concave.
class AftLikelihood final : public Likelihood {
 public:
  AftLikelihood(const Design& design, const Vector& log_times, const Vector& observed,
                const ErrorDistribution& distribution)
      : design_(design), log_times_(log_times), observed_(observed), distribution_(distribution) {}

  double move_to(const Vector& parameters) override {
    precision_ = parameters[design_.size()];
    errors_ = precision_ * log_times_ - combine(design_.columns(), parameters.head(design_.size()));
    slopes_.resizeLike(errors_);
    curvatures_.resizeLike(errors_);
    double log_likelihood = observed_.sum() * std::log(precision_);
    for (Index i = 0; i < errors_.size(); ++i) {
      const LogTerm term =
          (observed_[i] > 0 ? distribution_.log_density : distribution_.log_survival)(errors_[i]);
      log_likelihood += term.value;
      slopes_[i] = term.slope;
      curvatures_[i] = term.curvature;
    }
    return log_likelihood;
  }

  Derivatives derivatives() const override {
    if (precision_ > kLargestPrecision) refuse_no_variation(design_.trait());
    const Matrix& columns = design_.columns();
    const Index size = design_.size();
    const Vector weighted_times = curvatures_.cwiseProduct(log_times_);
    const Vector mixed = -inner_products(columns, weighted_times);
    Derivatives result{Vector(size + 1), Matrix(size + 1, size + 1)};
    result.gradient << -inner_products(columns, slopes_),
        slopes_.dot(log_times_) + observed_.sum() / precision_;
    result.information << gram(columns, curvatures_), mixed, mixed.transpose(),
        weighted_times.dot(log_times_) + observed_.sum() / (precision_ * precision_);
    return result;
  }

  const Vector& errors() const { return errors_; }

 private:
  const Design& design_;
  const Vector& log_times_;
  const Vector& observed_;
  const ErrorDistribution& distribution_;
  double precision_ = 1;
  Vector errors_;
  Vector slopes_;
  Vector curvatures_;
};

Vector log_times_of(const Phenotype& phenotype) {
  if (const auto zeros = std::ranges::count(phenotype.values, 0.0); zeros > 0) {
    throw InputError(fmt::format(
        "Column '{}' has a time of 0 for {} of {} subjects, and an AFT model takes its logarithm. "
        "Give them a small positive time, or set `method` to qcox.",
        phenotype.name, zeros, phenotype.values.size()));
  }
  return to_vector(phenotype.values).unaryExpr([](double time) { return std::log(time); });
}

// Returns to the usual parameters; at a maximum, the delta method gives their covariance exactly.
NullModel describe(const Design& design, const Maximum& maximum, Units log_time_units) {
  const Index size = design.size();
  const double scale = 1 / maximum.parameters[size];
  const Vector estimates = scale * maximum.parameters.head(size);
  const Matrix& joint = maximum.covariance;
  const Matrix left = joint.topRows(size) - estimates.lazyProduct(joint.row(size));
  const Matrix covariance = left.leftCols(size) - left.col(size).lazyProduct(estimates.transpose());
  NullModel model = design.describe(estimates, scale * scale * covariance, log_time_units);
  model.scale = scale * log_time_units.scale;
  return model;
}

}  // namespace

NullFit fit_aft(const Phenotype& phenotype, AftDistribution distribution,
                CensoredResidual censored_residual) {
  const ErrorDistribution& error = error_distribution(distribution);
  const Vector observed = to_vector(phenotype.is_case);
  Vector log_times = log_times_of(phenotype);
  const double event_log_times = observed.dot(log_times);
  const Units units = standardise(log_times);
  if (units.scale == 0) refuse_no_variation(phenotype.name);

  const Design design(phenotype);
  AftLikelihood likelihood(design, log_times, observed, error);
  Vector start = Vector::Zero(design.size() + 1);
  start[design.size()] = std::min(1.0, kLargestFirstError / log_times.cwiseAbs().maxCoeff());
  const Maximum maximum = maximise(likelihood, design, start);

  NullModel model = describe(design, maximum, units);
  model.family = error.family;
  // Of the times themselves, not of their standardised logarithms.
  model.log_likelihood = maximum.log_likelihood - event_log_times - observed.sum() * std::log(units.scale);
  model.iterations = maximum.iterations;

  Vector residuals = likelihood.errors();
  for (Index i = 0; i < residuals.size(); ++i) {
    const bool completed = censored_residual == CensoredResidual::expected && !phenotype.is_case[i];
    residuals[i] = (completed ? error.mean_above(residuals[i]) : residuals[i]) - error.mean;
  }
  residuals = without_rounding_error(residuals, phenotype.name);
  return {model, {residuals.begin(), residuals.end()}};
}

}  // namespace episweep
