#include "app/build_info.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>

#include "commit.hpp"  // written at each build, and read by this file alone

namespace episweep {

BuildInfo build_info() {
  BuildInfo info{EPISWEEP_VERSION, EPISWEEP_COMMIT, {}, {EPISWEEP_GPU_ARCHITECTURES}};
  for (std::int64_t targets = HWY_TARGETS; targets != 0; targets &= targets - 1) {
    info.simd_targets.emplace_back(hwy::TargetName(targets & -targets));
  }
  return info;
}

std::string version_text() {
  BuildInfo info = build_info();
  if (info.gpu_architectures.empty()) info.gpu_architectures = {"none"};
  return fmt::format("episweep {}\nCommit: {}\nSIMD targets: {}\nGPU architectures: {}", info.version,
                     info.commit, fmt::join(info.simd_targets, " "), fmt::join(info.gpu_architectures, " "));
}

}  // namespace episweep
