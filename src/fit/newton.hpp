#pragma once

#include "fit/algebra.hpp"
#include "fit/design.hpp"

namespace episweep {

struct Derivatives {
  Vector gradient;
  Matrix information;
};

// A concave log-likelihood. Its first parameters are the coefficients of a design.
class Likelihood {
 public:
  virtual ~Likelihood() = default;

  // Returns the log-likelihood, which is not finite where the parameters are out of range.
  virtual double move_to(const Vector& parameters) = 0;
  virtual Derivatives derivatives() const = 0;
};

struct Maximum {
  Vector parameters;
  Matrix covariance;
  double log_likelihood = 0;
  int iterations = 0;
};

// Newton's method with step halving. Leaves the likelihood at its maximum, and throws an InputError that
// names a covariate if there is none or it is out of reach.
Maximum maximise(Likelihood& likelihood, const Design& design, const Vector& start);

// The same from zero, but a likelihood that only approaches its limit, as where a cell has no cases, is
// followed until that limit is known. Nothing if it is out of reach. `covariance` has only its last column.
std::optional<Maximum> approach_limit(Likelihood& likelihood, Index parameters);

}  // namespace episweep
