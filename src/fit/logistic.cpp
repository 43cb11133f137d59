#include "fit/error_distribution.hpp"
#include "fit/newton.hpp"
#include "fit/null_fit.hpp"

namespace episweep {
namespace {

class LogisticLikelihood final : public Likelihood {
 public:
  LogisticLikelihood(const Design& design, const std::vector<std::uint8_t>& is_case)
      : design_(design), is_case_(is_case), residuals_(is_case.size()), weights_(is_case.size()) {}

  double move_to(const Vector& parameters) override {
    const Vector log_odds = combine(design_.columns(), parameters);
    double log_likelihood = 0;
    for (Index i = 0; i < log_odds.size(); ++i) {
      // Working with the tail keeps a residual's sign where the probability rounds to 0 or 1.
      const double sign = is_case_[i] ? -1 : 1;
      const LogTerm term = logistic_log_survival(sign * log_odds[i]);
      log_likelihood += term.value;
      residuals_[i] = sign * term.slope;
      weights_[i] = term.curvature;
    }
    return log_likelihood;
  }

  Derivatives derivatives() const override {
    return {inner_products(design_.columns(), residuals_), gram(design_.columns(), weights_)};
  }

  const Vector& residuals() const { return residuals_; }

 private:
  const Design& design_;
  const std::vector<std::uint8_t>& is_case_;
  Vector residuals_;
  Vector weights_;
};

}  // namespace

NullFit fit_logistic(const Phenotype& phenotype) {
  const Design design(phenotype);
  LogisticLikelihood likelihood(design, phenotype.is_case);
  const Maximum maximum = maximise(likelihood, design, Vector::Zero(design.size()));
  NullModel model = design.describe(maximum.parameters, maximum.covariance);
  model.family = "logistic";
  model.log_likelihood = maximum.log_likelihood;
  model.iterations = maximum.iterations;
  return {model, {likelihood.residuals().begin(), likelihood.residuals().end()}};
}

}  // namespace episweep
