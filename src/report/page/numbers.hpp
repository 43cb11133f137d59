#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "episweep/details.hpp"

namespace episweep::report {

inline constexpr const char* kAbsent = "–";

// 12,345.
std::string grouped(std::uint64_t count);
// "1 model", "2 models".
std::string counted(std::uint64_t count, std::string_view noun);

// Three significant digits, but whole numbers keep all of theirs.
std::string decimal(std::optional<double> value);
// Scores of one list differ in their last digits, so they get a fixed number of decimals.
std::string score_text(double score);

// Information, in the unit that suits genetic effects.
std::string millibits(double bits);
std::string r2_text(std::optional<double> r2);

// "2.5 (1.2 to 5.1)".
std::string interval_text(const std::optional<Effect>& effect);
// "850 bp", "12.3 kb".
std::string distance_text(std::optional<std::int64_t> bases);

// From the logarithm, because p may be too small for a double: "0.012", "3.1×10⁻⁴⁰⁰".
std::string typeset_p(double log10_p);

}  // namespace episweep::report
