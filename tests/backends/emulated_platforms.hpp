#pragma once

#include "backends/platforms.hpp"
#include "cuda/cuda_backend.hpp"
#include "emulator/devices.hpp"
#include "emulator/emulator.hpp"

namespace episweep::test {

// Emulation is slow, so a test's backends take the devices and the schedules in turn instead of each getting
// all.
inline Platform emulated(std::string name, GpuScreen screen, const std::vector<emulator::DeviceKind>& kinds) {
  return {std::move(name), [screen, kinds, turn = 0U](const Problem& problem, int order, bool prune) mutable {
            emulator::set_devices({kinds[turn / 3 % kinds.size()]});
            emulator::set_schedule(static_cast<emulator::Schedule>(turn++ % 3));
            return make_cuda_backend(problem, order, prune, screen);
          }};
}

}  // namespace episweep::test
