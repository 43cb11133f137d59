#include <algorithm>
#include <cmath>

#include "fit/newton.hpp"
#include "fit/null_fit.hpp"
#include "fit/residuals.hpp"
#include "fit/risk_sets.hpp"

namespace episweep {
namespace {

// Leaves room to sum the hazards of every subject without overflow.
constexpr double kLargestLogHazard = 600;

class CoxLikelihood final : public Likelihood {
 public:
  CoxLikelihood(const Design& design, const Phenotype& phenotype)
      : design_(design), risk_sets_(phenotype), observed_(to_vector(phenotype.is_case)) {}

  double move_to(const Vector& parameters) override {
    Vector log_hazards = combine(design_.columns(), parameters);
    log_hazards.array() -= std::max(0.0, log_hazards.maxCoeff() - kLargestLogHazard);
    // Eigen's exp rounds differently in its vector and scalar loops.
    hazards_ = log_hazards.unaryExpr([](double value) { return std::exp(value); });
    at_risk_ = efron_sums(hazards_);
    expected_ = hazards_.cwiseProduct(baseline_exposure());
    if (!expected_.allFinite()) return NAN;
    return observed_.dot(log_hazards) - at_risk_.array().log().sum();
  }

  // The information is the sum of the risk sets' covariances. Their second moments regroup by subject.
  Derivatives derivatives() const override {
    const Matrix& columns = design_.columns();
    Matrix means(at_risk_.size(), columns.cols());
    for (Index j = 0; j < columns.cols(); ++j) {
      means.col(j) = efron_sums(hazards_.cwiseProduct(columns.col(j))).cwiseQuotient(at_risk_);
    }
    return {inner_products(columns, residuals()),
            gram(columns, expected_) - gram(means, Vector::Ones(means.rows()))};
  }

  Vector residuals() const { return observed_ - expected_; }

 private:
  // For each event, the sum over its risk set. The k-th of d tied events finds k/d of each of them gone.
  Vector efron_sums(const Vector& per_subject) const {
    const Vector by_time = risk_sets_.sum_by_time(per_subject);
    Vector sums(static_cast<Index>(observed_.sum()));
    Index event = 0;
    for (Index time = 0; time < by_time.size(); ++time) {
      const std::vector<int>& tied = risk_sets_.events()[time];
      double share = 0;
      for (const int subject : tied) share += per_subject[subject];
      share /= std::ssize(tied);
      for (int k = 0; k < std::ssize(tied); ++k) sums[event++] = by_time[time] - k * share;
    }
    return sums;
  }

  // The baseline hazard that each subject lives through.
  Vector baseline_exposure() const {
    Vector increments = Vector::Zero(std::ssize(risk_sets_.events()));
    Vector missed = Vector::Zero(observed_.size());
    Index event = 0;
    for (Index time = 0; time < increments.size(); ++time) {
      const std::vector<int>& tied = risk_sets_.events()[time];
      double gone = 0;
      for (int k = 0; k < std::ssize(tied); ++k, ++event) {
        increments[time] += 1 / at_risk_[event];
        gone += k / at_risk_[event];
      }
      for (const int subject : tied) missed[subject] = gone / std::ssize(tied);
    }
    return risk_sets_.sum_by_subject(increments) - missed;
  }

  const Design& design_;
  RiskSets risk_sets_;
  Vector observed_;
  Vector hazards_;
  Vector at_risk_;  // per event
  Vector expected_;
};

}  // namespace

NullFit fit_cox(const Phenotype& phenotype) {
  Design design(phenotype);
  design.absorb_intercept(to_vector(phenotype.is_case));
  CoxLikelihood likelihood(design, phenotype);
  // A column that is constant within every risk set says nothing, even if it varies between subjects.
  likelihood.move_to(Vector::Zero(design.size()));
  design.drop_collinear(likelihood.derivatives().information);

  const Maximum maximum = maximise(likelihood, design, Vector::Zero(design.size()));
  NullModel model = design.describe(maximum.parameters, maximum.covariance);
  model.family = "cox";
  model.log_likelihood = maximum.log_likelihood;
  model.iterations = maximum.iterations;
  const Vector residuals = without_rounding_error(likelihood.residuals(), phenotype.name);
  return {model, {residuals.begin(), residuals.end()}};
}

}  // namespace episweep
