#pragma once

#include <vector>

#include "cohort/phenotype.hpp"
#include "episweep/config.hpp"
#include "episweep/results.hpp"

namespace episweep {

// A regression of the trait on the covariates. Subjects with equal inputs have bit-equal residuals.
struct NullFit {
  NullModel model;
  std::vector<double> residuals;
};

// Observed less fitted. A two-class trait counts as 0 and 1.
NullFit fit_linear(const Phenotype& phenotype);
// Observed less the fitted probability.
NullFit fit_logistic(const Phenotype& phenotype);
// Martingale residuals, with Efron's rule for ties.
NullFit fit_cox(const Phenotype& phenotype);
// (log t - fitted) / scale, less the mean of the error distribution.
NullFit fit_aft(const Phenotype& phenotype, AftDistribution distribution, CensoredResidual censored_residual);

}  // namespace episweep
