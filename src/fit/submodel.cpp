#include "fit/submodel.hpp"

namespace episweep {
namespace {

Matrix sum_columns(const Matrix& matrix, const Submodels::Terms& terms) {
  Matrix sums = Matrix::Zero(matrix.rows(), std::ssize(terms));
  for (Index term = 0; term < sums.cols(); ++term) {
    for (const int column : terms[term]) sums.col(term) += matrix.col(column);
  }
  return sums;
}

Derivatives by_terms(const Derivatives& derivatives, const Submodels::Terms& terms) {
  return {sum_columns(derivatives.gradient.transpose(), terms).transpose(),
          sum_columns(sum_columns(derivatives.information, terms).transpose(), terms)};
}

}  // namespace

class Submodels::Restricted final : public Likelihood {
 public:
  Restricted(const Submodels& whole, const Terms& terms) : whole_(whole), terms_(terms) {}

  double move_to(const Vector& coefficients) override {
    is_at_zero_ = coefficients.isZero(0);
    if (is_at_zero_) return whole_.value_at_zero_;
    Vector parameters = Vector::Zero(whole_.at_zero_.gradient.size());
    for (Index term = 0; term < coefficients.size(); ++term) {
      for (const int parameter : terms_[term]) parameters[parameter] += coefficients[term];
    }
    return whole_.likelihood_.move_to(parameters);
  }

  Derivatives derivatives() const override {
    return by_terms(is_at_zero_ ? whole_.at_zero_ : whole_.likelihood_.derivatives(), terms_);
  }

 private:
  const Submodels& whole_;
  const Terms& terms_;
  bool is_at_zero_ = true;
};

Submodels::Submodels(Likelihood& likelihood, Index parameters, int subjects)
    : likelihood_(likelihood),
      subjects_(subjects),
      value_at_zero_(likelihood.move_to(Vector::Zero(parameters))),
      at_zero_(likelihood.derivatives()) {}

Submodels::Terms Submodels::independent(const Terms& terms) const {
  Terms kept;
  for (const Index term :
       independent_columns(by_terms(at_zero_, terms).information, kCollinearShare * subjects_)) {
    kept.push_back(terms[term]);
  }
  return kept;
}

std::optional<Maximum> Submodels::fit(const Terms& terms) const {
  Restricted restricted(*this, terms);
  return approach_limit(restricted, std::ssize(terms));
}

}  // namespace episweep
