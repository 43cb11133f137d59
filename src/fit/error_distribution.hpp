#pragma once

#include <string_view>

#include "episweep/config.hpp"

namespace episweep {

// A logarithm at some point, with its first derivative and minus its second.
struct LogTerm {
  double value;
  double slope;
  double curvature;
};

// The error of log time in an AFT model, at scale 1. Every function stays precise far into both tails.
struct ErrorDistribution {
  std::string_view family;
  double mean;
  LogTerm (*log_density)(double z);
  LogTerm (*log_survival)(double z);
  double (*mean_above)(double z);  // E[error | error > z]
};

const ErrorDistribution& error_distribution(AftDistribution distribution);

// log P(error > z) for the logistic distribution.
LogTerm logistic_log_survival(double z);

}  // namespace episweep
