#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "cohort/variable.hpp"

namespace episweep {

// Of a level such as A/G. A count of 0, 1 or 2 is that many copies of allele "1" beside allele "0".
std::optional<std::array<std::string_view, 2>> alleles_of(std::string_view level);
// Of a level that has alleles.
int copies_in(std::string_view level, std::string_view allele);

// Among the typed subjects. None unless the levels are pairs of alleles, as in A/G, or counts of an allele.
std::optional<double> minor_allele_frequency(const Variable& variant);

}  // namespace episweep
