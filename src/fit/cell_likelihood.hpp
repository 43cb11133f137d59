#pragma once

#include <memory>

#include "fit/newton.hpp"
#include "fit/partition.hpp"
#include "fit/timeline.hpp"

// Likelihoods with a parameter for each cell and then one for each column of `covariates`, which has a row
// per subject. They refer to their arguments.
namespace episweep {

// Minus half the residual sum of squares.
std::unique_ptr<Likelihood> linear_in_cells(const Partition& partition, const Matrix& covariates,
                                            const Vector& trait);
std::unique_ptr<Likelihood> logistic_in_cells(const Partition& partition, const Matrix& covariates,
                                              const std::vector<std::uint8_t>& is_case);
// With Efron's rule for ties.
std::unique_ptr<Likelihood> cox_in_cells(const Partition& partition, const Matrix& covariates,
                                         const Timeline& timeline);

}  // namespace episweep
