#pragma once

#include "config/key.hpp"
#include "episweep/config.hpp"

namespace episweep {

// The separator that a value of `delimiter` names.
std::optional<char> parse_delimiter(std::string_view name);

// The keys that say which files, columns, subjects and variants to take, bound to the members of `config`.
Keys input_keys(Config& config);

}  // namespace episweep
