#pragma once

#include <string>

#include "output/provenance.hpp"

namespace episweep {

BuildInfo build_info();

// What `--version` prints.
std::string version_text();

}  // namespace episweep
