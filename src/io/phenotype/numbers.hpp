#pragma once

#include <string_view>
#include <vector>

#include "episweep/config.hpp"
#include "io/text/text_column.hpp"

namespace episweep {

// Each row's number, or kNoValue. Refuses a word, with the `remedy`, and commas that may separate thousands.
std::vector<double> decode_numbers(const TextColumn& column, const Config& config,
                                   std::string_view remedy = "Correct it, or write NA");

}  // namespace episweep
