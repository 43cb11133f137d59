#include "fit/error_distribution.hpp"

#include <algorithm>
#include <array>
#include <boost/math/constants/constants.hpp>
#include <boost/math/special_functions/expint.hpp>
#include <cmath>
#include <numbers>

namespace episweep {
namespace {

// Beyond this, exp(-|z|) is lost when added to 1.
constexpr double kFarTail = 45;

LogTerm normal_log_density(double z) {
  return {-z * z / 2 - boost::math::double_constants::log_root_two_pi, -z, 1};
}

LogTerm normal_log_survival(double z) {
  const double log_density = normal_log_density(z).value;
  if (z < 8) {
    const double survival = std::erfc(z / std::numbers::sqrt2) / 2;
    const double hazard = std::exp(log_density) / survival;
    return {std::log(survival), -hazard, hazard * (hazard - z)};
  }
  // Laplace's continued fraction for the hazard less z, which neither underflows nor cancels.
  double excess = 0;
  for (int depth = 24; depth > 0; --depth) excess = depth / (z + excess);
  const double hazard = z + excess;
  return {log_density - std::log(hazard), -hazard, hazard * excess};
}

double normal_mean_above(double z) { return -normal_log_survival(z).slope; }

LogTerm extreme_value_log_survival(double z) {
  const double hazard = std::exp(z);
  return {-hazard, -hazard, hazard};
}

LogTerm extreme_value_log_density(double z) {
  const LogTerm survival = extreme_value_log_survival(z);
  return {z + survival.value, 1 + survival.slope, survival.curvature};
}

// z + exp(u) E1(u), where u = exp(z).
double extreme_value_mean_above(double z) {
  if (z < -kFarTail) return -std::numbers::egamma;
  const double u = std::exp(z);
  if (u < 500) return z + std::exp(u) * boost::math::expint(1, u);
  // The asymptotic series, because exp(u) is about to overflow.
  double series = 1;
  for (int term = 6; term > 0; --term) series = 1 - term / u * series;
  return z + series / u;
}

LogTerm logistic_log_density(double z) {
  const LogTerm above = logistic_log_survival(z);
  return {z + 2 * above.value, 1 + 2 * above.slope, 2 * above.curvature};
}

double logistic_mean_above(double z) {
  if (z > kFarTail) return z + 1;
  return -logistic_log_survival(z).value - std::exp(z) * logistic_log_survival(-z).value;
}

// In the order of AftDistribution.
constexpr std::array<ErrorDistribution, 3> kDistributions = {{
    {"lognormal", 0, normal_log_density, normal_log_survival, normal_mean_above},
    {"weibull", -std::numbers::egamma, extreme_value_log_density, extreme_value_log_survival,
     extreme_value_mean_above},
    {"loglogistic", 0, logistic_log_density, logistic_log_survival, logistic_mean_above},
}};

}  // namespace

const ErrorDistribution& error_distribution(AftDistribution distribution) {
  return kDistributions.at(static_cast<std::size_t>(distribution));
}

LogTerm logistic_log_survival(double z) {
  const double odds = std::exp(-std::abs(z));
  const double larger = 1 / (1 + odds);
  const double smaller = odds * larger;
  return {-std::max(z, 0.0) - std::log1p(odds), z > 0 ? -larger : -smaller, larger * smaller};
}

}  // namespace episweep
