#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <vector>

#include "kernels/instruction_set.hpp"

// The emulated machine's GPUs, which the stand-in for the CUDA runtime serves.
namespace episweep::emulator {

struct DeviceKind {
  kernels::InstructionSet instructions = kernels::InstructionSet::scalar;
  std::size_t shared_bytes = 64 << 10;
  std::size_t memory_bytes = 1 << 30;
  bool works = true;
  int multiprocessor_count = 2;
};

inline constexpr DeviceKind kTuring;
inline constexpr DeviceKind kAmpere{kernels::InstructionSet::mma, 163 << 10};
inline constexpr DeviceKind kAda{kernels::InstructionSet::mma, 99 << 10};
inline constexpr DeviceKind kHopper{kernels::InstructionSet::wgmma, 227 << 10};

struct Device {
  explicit Device(const DeviceKind& device_kind) : kind(device_kind) {}

  DeviceKind kind;
  std::atomic<std::size_t> used_bytes = 0;
  std::atomic<int> launches = 0;
};

// No device memory may be in use. `driver_version` is as CUDA gives it: 12040 for 12.4, and 0 for none.
void set_devices(const std::vector<DeviceKind>& kinds, int driver_version = 13000);
std::deque<Device>& devices();

}  // namespace episweep::emulator
