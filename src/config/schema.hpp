#pragma once

#include <string>

#include "config/key.hpp"

namespace episweep {

// The text of a JSON Schema for configuration files. The keys must be bound to the defaults.
std::string json_schema(const Keys& keys);

}  // namespace episweep
