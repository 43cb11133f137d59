#pragma once

// Stands in for kernels/hardware/ptx.cuh. Shared-memory addresses are offsets.

#include "emulator/async_barriers.hpp"
#include "emulator/matrix_products.hpp"
#include "kernels/primitives.cuh"

namespace episweep::kernels {

using emulator::commit_wgmma;
using emulator::Fragment;
using emulator::initialize_barrier;
using emulator::load_matrices;
using emulator::mma_and_popcount;
using emulator::start_wgmma;
using emulator::wait_for_barrier;

inline void probe_instruction_set() {}

template <InstructionSet kInstructions>
inline constexpr bool kIsCompiled = true;

inline std::uint32_t get_shared_address(std::uint32_t offset) { return offset; }

template <typename T>
T* assume_global(T* pointer) {
  return pointer;
}

inline std::uint32_t make_opaque(std::uint32_t value) { return value; }

inline uint2 load_shared_pair(std::uint32_t address) { return *get_shared_pointer<uint2>(address); }

inline void copy_async(std::uint32_t address, const void* source) {
  emulator::start_thread_copy(address, source);
}
inline void arrive_for_warp(std::uint32_t barrier) {
  if (lane_in_warp() == 0) emulator::arrive_at_barrier(barrier);
}
inline void arrive_after_copies(std::uint32_t barrier) { emulator::arrive_after_thread_copies(barrier); }
inline void arrive_and_expect_bytes(std::uint32_t barrier, std::uint32_t byte_count) {
  emulator::arrive_at_barrier(barrier, byte_count);
}
inline void copy_bulk(std::uint32_t address, const void* source, std::uint32_t byte_count,
                      std::uint32_t barrier) {
  emulator::start_bulk_copy(address, source, byte_count, barrier);
}

inline bool elect_lane() {
  emulator::exchange_in_warp({});
  return lane_in_warp() == 0;
}

template <int kPendingCount>
void wait_for_wgmma() {
  emulator::wait_for_wgmma(kPendingCount);
}

// Copies belong to their barriers, so they outlive their threads.
inline void wait_for_copies() {}

// The emulator has neither registers nor memory proxies.
inline void fence_async_proxy() {}
inline void fence_wgmma() {}
inline void fence_registers(std::span<Fragment> /*d*/) {}
template <int kRegisterCount>
void lower_register_limit() {}
template <int kRegisterCount>
void raise_register_limit() {}

}  // namespace episweep::kernels
