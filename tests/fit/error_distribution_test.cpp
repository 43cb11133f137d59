#include "fit/error_distribution.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>

namespace episweep {
namespace {

constexpr std::array kDistributions = {AftDistribution::lognormal, AftDistribution::weibull,
                                       AftDistribution::loglogistic};

// log f(z + x) - log f(z), from the textbook densities.
double log_density_ratio(AftDistribution distribution, double z, double x) {
  if (distribution == AftDistribution::lognormal) return -x * (z + x / 2);
  if (distribution == AftDistribution::weibull) return x - std::exp(z) * std::expm1(x);
  return -x - 2 * std::log((1 + std::exp(-z - x)) / (1 + std::exp(-z)));
}

// The trapezoid rule in log x, which resolves a tail of any width.
double integrated_mean_above(AftDistribution distribution, double z) {
  double mass = 0;
  double moment = 0;
  for (int step = -30'000; step < 3000; ++step) {
    const double x = std::exp(step / 500.0);
    const double weight = x * std::exp(log_density_ratio(distribution, z, x));
    mass += weight;
    moment += weight * x;
  }
  return z + moment / mass;
}

TEST(ErrorDistribution, ExpectedResidualEqualsNumericalIntegration) {
  for (const AftDistribution distribution : kDistributions) {
    const ErrorDistribution& error = error_distribution(distribution);
    for (const double z : {-30.0, -8.0, -1.0, 0.0, 0.3, 2.0, 6.2, 6.3, 7.9, 8.0, 20.0, 44.0, 46.0}) {
      if (distribution == AftDistribution::weibull && z > 20) continue;  // the tail is narrower than an ulp
      EXPECT_NEAR(error.mean_above(z), integrated_mean_above(distribution, z), 1e-11) << error.family << z;
    }
  }
}

TEST(ErrorDistribution, ExpectedResidualReachesItsLimitsWithoutOverflow) {
  for (const AftDistribution distribution : kDistributions) {
    EXPECT_EQ(error_distribution(distribution).mean_above(-1e4), error_distribution(distribution).mean);
  }
  EXPECT_EQ(error_distribution(AftDistribution::weibull).mean, -std::numbers::egamma);
  EXPECT_NEAR(error_distribution(AftDistribution::lognormal).mean_above(1e4), 1e4 + 1e-4, 1e-11);
  EXPECT_EQ(error_distribution(AftDistribution::weibull).mean_above(1e4), 1e4);
  EXPECT_EQ(error_distribution(AftDistribution::loglogistic).mean_above(1e4), 1e4 + 1);
}

TEST(ErrorDistribution, SlopesAndCurvaturesEqualFiniteDifferences) {
  constexpr double kStep = 1e-5;
  for (const AftDistribution distribution : kDistributions) {
    const ErrorDistribution& error = error_distribution(distribution);
    for (const auto function : {error.log_density, error.log_survival}) {
      for (const double z : {-40.0, -3.0, 0.0, 1.5, 8.0, 60.0}) {
        const LogTerm here = function(z);
        const LogTerm below = function(z - kStep);
        const LogTerm above = function(z + kStep);
        const double tolerance = 1e-7 * (1 + std::abs(here.slope));
        EXPECT_NEAR(here.slope, (above.value - below.value) / (2 * kStep), tolerance) << error.family << z;
        EXPECT_NEAR(here.curvature, (below.slope - above.slope) / (2 * kStep), tolerance)
            << error.family << z;
      }
    }
  }
}

}  // namespace
}  // namespace episweep
