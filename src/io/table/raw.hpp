#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cohort/variable.hpp"
#include "io/variants/site.hpp"

namespace episweep {

// What the heading of a column in a PLINK .raw says: rs1_A counts A, and rs1_A(/G) counts A against G.
// The locus is the ID, or the CHR:POS with which the ID starts.
std::optional<Site> parse_raw_heading(std::string_view heading);

// Each subject's 0, 1, 2 or kNoCall; none if the column has other levels.
std::optional<std::vector<std::uint8_t>> copies_of(const Variable& column);

}  // namespace episweep
