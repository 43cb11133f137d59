#pragma once

#include <string>
#include <vector>

#include "store/identity.hpp"

namespace episweep {

struct BuildInfo {
  std::string version;
  std::string commit;
  std::vector<std::string> simd_targets;
  std::vector<std::string> gpu_architectures;
};

// What results came from, beside their settings.
struct Provenance {
  BuildInfo program;
  InputHashes inputs;
};

}  // namespace episweep
