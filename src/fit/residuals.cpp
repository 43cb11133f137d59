#include "fit/residuals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "episweep/error.hpp"

namespace episweep {
namespace {

constexpr double kFitRounding = 1e-10;
// Below this, a fit is perfect but for the digits that the user's file leaves off.
constexpr double kLeastVariation = 1e-8;

}  // namespace

Vector without_rounding_error(const Vector& residuals, std::string_view trait, double input_rounding) {
  if (residuals.cwiseAbs().maxCoeff() <= std::max(kLeastVariation, input_rounding))
    refuse_no_variation(trait);
  return (residuals.array().abs() <= std::max(kFitRounding, input_rounding)).select(0, residuals);
}

void refuse_no_variation(std::string_view trait) {
  throw InputError(
      fmt::format("Column '{}' has no variation left after the null model. Choose a trait that varies, and "
                  "remove from `covariates` any column that determines it.",
                  trait));
}

}  // namespace episweep
