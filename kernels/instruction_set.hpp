#pragma once

#include <cstdint>

#include "score/host_device.hpp"

namespace episweep::kernels {

// How a GPU can multiply bit matrices. Each value includes the earlier ones.
enum class InstructionSet {
  scalar,  // sm_75
  mma,     // sm_80 and later: mma.sync and cp.async
  wgmma    // sm_90a: wgmma and bulk copies
};

// See `probe_instruction_set`.
EPISWEEP_HD constexpr int get_probe_thread_limit(InstructionSet instructions) {
  return 32 * (1 + static_cast<int>(instructions));
}

}  // namespace episweep::kernels
