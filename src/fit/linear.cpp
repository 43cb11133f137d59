#include <cmath>
#include <limits>
#include <numbers>

#include "fit/design.hpp"
#include "fit/null_fit.hpp"
#include "fit/residuals.hpp"

namespace episweep {
namespace {

// Solving again for the residuals wins back the digits that the normal equations lose.
constexpr int kSolves = 3;

}  // namespace

NullFit fit_linear(const Phenotype& phenotype) {
  const Design design(phenotype);
  Vector trait = phenotype.values.empty() ? to_vector(phenotype.is_case) : to_vector(phenotype.values);
  const Units units = standardise(trait);
  if (units.scale == 0) refuse_no_variation(phenotype.name);

  const Matrix inverse = invert(gram(design.columns(), Vector::Ones(trait.size()))).value();
  Vector estimates = Vector::Zero(design.size());
  Vector residuals = trait;
  for (int solve = 0; solve < kSolves; ++solve) {
    estimates += combine(inverse, inner_products(design.columns(), residuals));
    residuals = trait - combine(design.columns(), estimates);
  }
  const double input_rounding = std::numeric_limits<double>::epsilon() * std::abs(units.centre) / units.scale;
  residuals = without_rounding_error(residuals, phenotype.name, input_rounding);

  const auto subjects = static_cast<double>(trait.size());
  const double squares = residuals.squaredNorm();
  const double variance = squares / (subjects - design.size());
  NullModel model = design.describe(estimates, variance * inverse, units);
  model.family = "linear";
  model.scale = units.scale * std::sqrt(variance);
  model.log_likelihood =
      -subjects * ((std::log(2 * std::numbers::pi * squares / subjects) + 1) / 2 + std::log(units.scale));
  residuals *= units.scale;
  return {model, {residuals.begin(), residuals.end()}};
}

}  // namespace episweep
