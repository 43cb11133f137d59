#pragma once

// Stands in for the CUDA runtime, so that the backend's own source compiles as C++ and runs on the emulator.
// It has only what the backend uses. Work is done at the call, so streams are in order but never overlap.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's.

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "emulator/emulator.hpp"

#define CUDART_VERSION 13000
#define __global__
#define __device__
#define __host__
#define __shared__
#define __forceinline__ inline
#define __grid_constant__
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

using dim3 = episweep::emulator::Extent;

inline const dim3& threadIdx = episweep::emulator::place.thread;
inline const dim3& blockIdx = episweep::emulator::place.block;
inline const dim3& blockDim = episweep::emulator::place.threads;
inline const dim3& gridDim = episweep::emulator::place.blocks;

struct alignas(8) uint2 {
  unsigned x, y;
};
struct alignas(16) uint4 {
  unsigned x, y, z, w;
};

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
  const auto select = [&](int i) {
    return static_cast<unsigned>(bytes >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
  };
  return select(0) | select(1) | select(2) | select(3);
}

template <typename T>
T __ldg(const T* pointer) {
  return *pointer;
}

inline float __uint_as_float(unsigned bits) { return std::bit_cast<float>(bits); }
inline unsigned __float_as_uint(float value) { return std::bit_cast<unsigned>(value); }
inline float __fdividef(float a, float b) { return a / b; }
inline float rsqrtf(float value) { return 1 / std::sqrt(value); }
inline int __clz(int bits) { return std::countl_zero(static_cast<unsigned>(bits)); }
inline int __popc(unsigned bits) { return std::popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline void __syncthreads() { episweep::emulator::sync_block(); }

inline void __syncwarp() { episweep::emulator::exchange_in_warp({}); }

inline unsigned __ballot_sync(unsigned mask, int vote) {
  unsigned votes = 0;
  for (int lane = 0; const auto& words : episweep::emulator::exchange_in_warp({vote != 0 ? 1U : 0U}))
    votes |= words[0] << lane++;
  return votes & mask;
}

inline int __shfl_sync(unsigned /*mask*/, int value, int lane) {
  return static_cast<int>(
      episweep::emulator::exchange_in_warp({static_cast<std::uint32_t>(value)}).at(lane)[0]);
}

// One fibre runs at a time.
template <typename T>
T atomicAdd(T* target, T amount) {
  const T before = *target;
  *target += amount;
  return before;
}

enum cudaError_t {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorInsufficientDriver,
  cudaErrorNoDevice,
  cudaErrorNoKernelImageForDevice
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize };
inline constexpr unsigned cudaStreamNonBlocking = 1;

struct EmulatedStream {
  int device;
};
using cudaStream_t = EmulatedStream*;

struct cudaDeviceProp {
  const char* name;
  int multiProcessorCount;
  std::size_t sharedMemPerBlockOptin;
};
struct cudaFuncAttributes {
  int maxThreadsPerBlock;
};
struct cudaLaunchConfig_t {
  dim3 gridDim;
  dim3 blockDim;
  std::size_t dynamicSmemBytes;
  cudaStream_t stream;
};

const char* cudaGetErrorString(cudaError_t status);
cudaError_t cudaDriverGetVersion(int* version);
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total);
cudaError_t cudaMalloc(void** memory, std::size_t bytes);
cudaError_t cudaFree(void* memory);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream);
cudaError_t cudaMemsetAsync(void* memory, int value, std::size_t bytes, cudaStream_t stream);
inline cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) { return cudaSuccess; }

namespace episweep::emulator {
cudaError_t allow_shared_memory(const void* kernel, std::size_t bytes);
cudaError_t describe_probe_kernel(cudaFuncAttributes& attributes);
cudaError_t launch(const cudaLaunchConfig_t& config, const void* kernel, const std::function<void()>& thread);
}  // namespace episweep::emulator

template <typename Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* /*kernel*/) {
  return episweep::emulator::describe_probe_kernel(*attributes);
}

template <typename Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute /*attribute*/, int bytes) {
  return episweep::emulator::allow_shared_memory(reinterpret_cast<const void*>(kernel), bytes);
}

template <typename... Parameters, typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
  return episweep::emulator::launch(*config, reinterpret_cast<const void*>(kernel),
                                    [&] { kernel(arguments...); });
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
