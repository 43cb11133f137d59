#include "fit/tails.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace episweep {
namespace {

namespace math = boost::math;

// Below this, the series take over. So far out their terms fall from the start.
constexpr double kSmallestDirect = 1e-280;

// log(1 + r(0) + r(0) r(1) + ...)
template <typename Ratio>
double log_series(Ratio ratio) {
  double sum = 0;
  double term = 1;
  for (int n = 0; std::abs(term) > 1e-17 * sum; ++n) {
    sum += term;
    term *= ratio(n);
  }
  return std::log(sum);
}

}  // namespace

double log10_chi_square_tail(double statistic, int df) {
  const double a = df / 2.0;
  const double x = statistic / 2;
  if (const double p = math::gamma_q(a, x); p > kSmallestDirect) return std::log10(p);
  const double series = log_series([&](int n) { return (a - 1 - n) / x; });
  return ((a - 1) * std::log(x) - x - math::lgamma(a) + series) / std::numbers::ln10;
}

double log10_f_tail(double share, int df, int residual_df) {
  const double a = residual_df / 2.0;
  const double b = df / 2.0;
  if (const double p = math::ibeta(a, b, share); p > kSmallestDirect) return std::log10(p);
  const double series = log_series([&](int n) { return share * (a + b + n) / (a + 1 + n); });
  const double log_scale = math::lgamma(a + b) - math::lgamma(a + 1) - math::lgamma(b);
  return (a * std::log(share) + b * std::log1p(-share) + log_scale + series) / std::numbers::ln10;
}

double student_margin(int df) { return quantile(math::students_t(df), 0.975); }

}  // namespace episweep
