#pragma once

#include <span>
#include <string>
#include <vector>

#include "cohort/variable.hpp"
#include "io/text/call.hpp"

namespace episweep {

// Makes a variable of a column in which subject i has `calls[codes[i]]`. Calls that differ only in letter
// case are one level, and levels are sorted, so nothing depends on the order of the rows.
Variable make_variable(std::string name, std::span<const Call> calls, std::vector<std::uint8_t> codes,
                       Variable::Kind kind);

}  // namespace episweep
