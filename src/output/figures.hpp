#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "episweep/details.hpp"
#include "episweep/trait_kind.hpp"

// How the .tsv files and the printed text write numbers.
namespace episweep {

inline std::string tsv_number(std::optional<double> value) {
  if (!value) return "NA";
  return std::isinf(*value) ? "Inf" : fmt::format("{}", *value);
}

// The estimate and both ends of its interval, as three fields.
inline std::string tsv_effect(const std::optional<Effect>& effect) {
  if (!effect) return "NA\tNA\tNA";
  if (!effect->interval) return tsv_number(effect->estimate) + "\tNA\tNA";
  return fmt::format("{}\t{}\t{}", tsv_number(effect->estimate), tsv_number(effect->interval->low),
                     tsv_number(effect->interval->high));
}

// To two digits, however small.
inline std::string p_text(double log10_p) {
  if (log10_p > -300) return fmt::format("{:.2g}", std::pow(10, log10_p));
  const double exponent = std::floor(log10_p - std::log10(0.995));
  return fmt::format("{:.2g}e{:.0f}", std::pow(10, log10_p - exponent), exponent);
}

// Such as "odds ratio 2.5 (95% CI 1.9 to 3.3)".
inline std::string effect_text(TraitKind kind, const Effect& effect) {
  constexpr std::array kNames = {"odds ratio", "difference of means", "hazard ratio"};
  std::string text = fmt::format("{} {:.3g}", kNames.at(static_cast<std::size_t>(kind)), effect.estimate);
  if (!effect.interval) return text;
  return fmt::format("{} (95% CI {:.3g} to {:.3g})", text, effect.interval->low, effect.interval->high);
}

}  // namespace episweep
