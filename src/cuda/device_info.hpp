#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "kernels/instruction_set.hpp"

namespace episweep::gpu {

// One GPU, as a search finds it.
struct DeviceInfo {
  int index;
  std::string name;
  kernels::InstructionSet instructions;  // of the code that this build has for it
  int multiprocessor_count;
  std::size_t max_shared_bytes;  // of one block
  std::size_t free_bytes;
};

// While one pipeline screens a batch, the other scores its candidates or works on the host.
inline constexpr int kPipelinesPerDevice = 2;

// How a device's free memory is divided, in bytes. About a tenth stays free.
struct MemoryBudget {
  explicit MemoryBudget(std::size_t free)
      : genotypes(free * 2 / 5),
        screen(std::min(free / 6, std::size_t{8} << 30)),
        candidates(std::min(free / 64, std::size_t{48} << 20)),
        scorer(std::min(free / 16, std::size_t{512} << 20)) {}

  std::size_t genotypes;
  // For each pipeline.
  std::size_t screen;
  std::size_t candidates;
  std::size_t scorer;
};

}  // namespace episweep::gpu
