#include "fit/newton.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "episweep/error.hpp"

namespace episweep {
namespace {

constexpr int kMaxIterations = 100;
constexpr int kMaxHalvings = 30;
constexpr double kRelativeRounding = 1e-10;  // of a log-likelihood
constexpr double kNegligibleGain = 1e-22;

// Once the likelihood is flat, steps towards a maximum vanish within an iteration or two. Under separation
// they keep their length for ever. That tells the two apart however large a finite effect is.
constexpr double kFlatGainPerSubject = 1e-11;
constexpr int kFlatSteps = 3;
constexpr double kVanishedShift = 1e-3;

// A full step for a rare covariate can land where its information underflows. So a step may move a linear
// predictor only this much further than the largest one has come.
constexpr double kSafeShift = 5;

double largest_predictor(const Design& design, const Vector& parameters) {
  return combine(design.columns(), parameters.head(design.size())).cwiseAbs().maxCoeff();
}

[[noreturn]] void refuse_separation(const Design& design, const Vector& step) {
  throw InputError(fmt::format(
      "The null model has no finite estimate for {}, which separates the outcomes in '{}' (as a group "
      "without cases or events does). Merge rare levels, or remove the column from `covariates`.",
      design.most_moved_by(step.head(design.size())), design.trait()));
}

[[noreturn]] void refuse_no_convergence(const Design& design, const Vector& step) {
  throw InputError(fmt::format(
      "The null model of '{}' does not converge: the estimate for {} keeps moving. Correct any extreme "
      "values, and remove from `covariates` a column that all but determines the outcome.",
      design.trait(), design.most_moved_by(step.head(design.size()))));
}

bool climb(Likelihood& likelihood, Vector step, Maximum& best) {
  const double least = best.log_likelihood - kRelativeRounding * (1 + std::abs(best.log_likelihood));
  for (int halvings = 0; halvings <= kMaxHalvings; ++halvings, step /= 2) {
    const double reached = likelihood.move_to(best.parameters + step);
    if (!std::isfinite(reached) || reached < least) continue;
    best.parameters += step;
    best.log_likelihood = reached;
    return true;
  }
  return false;
}

// Towards a limit some information vanishes in rounding, so the diagonal gets the least lift that serves.
std::optional<Vector> damped_solve(const Matrix& information, const Vector& right_side) {
  for (const double damping : {1e-12, 1e-9, 1e-6}) {
    Matrix damped = information;
    damped.diagonal().array() += damping * (1 + information.diagonal().array());
    if (auto solution = solve(damped, right_side); solution && solution->allFinite()) return solution;
  }
  return std::nullopt;
}

}  // namespace

Maximum maximise(Likelihood& likelihood, const Design& design, const Vector& start) {
  Maximum best{start, {}, likelihood.move_to(start)};
  const double flat_gain = kFlatGainPerSubject * design.columns().rows();
  Vector step = Vector::Zero(start.size());
  for (int flat_steps = 0; best.iterations < kMaxIterations; ++best.iterations) {
    const auto [gradient, information] = likelihood.derivatives();
    if (!information.allFinite()) break;
    const std::optional<Matrix> covariance = invert(information);
    // The design has full rank, so the last step must have made some subjects' outcomes certain.
    if (!covariance) refuse_separation(design, step);
    best.covariance = *covariance;

    step = combine(best.covariance, gradient);
    const double gain = std::abs(step.dot(gradient));
    const double shift = largest_predictor(design, step);
    flat_steps = gain < flat_gain ? flat_steps + 1 : 0;
    if (shift < kVanishedShift && (gain < kNegligibleGain || flat_steps > kFlatSteps)) return best;
    if (flat_steps > kFlatSteps) refuse_separation(design, step);

    const double safe_shift = kSafeShift + largest_predictor(design, best.parameters);
    if (!climb(likelihood, step * (safe_shift / std::max(shift, safe_shift)), best)) break;
  }
  refuse_no_convergence(design, step);
}

std::optional<Maximum> approach_limit(Likelihood& likelihood, Index parameters) {
  constexpr double kSettledGain = 1e-9;
  constexpr double kSettledShare = 1e-13;
  Maximum best{Vector::Zero(parameters), {}, likelihood.move_to(Vector::Zero(parameters))};
  if (parameters == 0) return best;
  for (; best.iterations < kMaxIterations; ++best.iterations) {
    const auto [gradient, information] = likelihood.derivatives();
    const std::optional<Vector> step = damped_solve(information, gradient);
    if (!step) break;
    if (step->dot(gradient) < kSettledGain + kSettledShare * std::abs(best.log_likelihood)) {
      best.parameters += *step;
      best.log_likelihood += step->dot(gradient) / 2;
      best.covariance = damped_solve(information, Vector::Unit(parameters, parameters - 1)).value();
      return best;
    }
    const double safe_shift = kSafeShift + best.parameters.cwiseAbs().maxCoeff();
    if (!climb(likelihood, *step * (safe_shift / std::max(step->cwiseAbs().maxCoeff(), safe_shift)), best))
      break;
  }
  return std::nullopt;
}

}  // namespace episweep
