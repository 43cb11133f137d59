#pragma once

#include <vector>

#include "episweep/config.hpp"
#include "io/text/text_column.hpp"

namespace episweep {

// Such as -9, -999, 99, 999.9, 888 and -1.
bool is_customary_missing_code(double value);

// Replaces by kNoValue each customary code that cannot be a measurement beside the column's other `values`.
// Throws an InputError for one that could be either, unless `missing_values` settles it.
void replace_missing_codes(const TextColumn& column, const Config& config, std::vector<double>& values);

}  // namespace episweep
