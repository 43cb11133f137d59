#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "kernels/instruction_set.hpp"

#ifdef __CUDACC__
#define EPISWEEP_UNROLL _Pragma("unroll")
#define EPISWEEP_KEEP_LOOP _Pragma("unroll 1")
#else
#define EPISWEEP_UNROLL
#define EPISWEEP_KEEP_LOOP
#endif

// Everything that the kernels ask of the hardware. Blocks and grids have one dimension.
namespace episweep::kernels {

inline constexpr int kWarpSize = 32;

extern __shared__ __align__(128) std::uint32_t block_shared_words[];

template <typename T>
__device__ T* get_shared_pointer(std::uint32_t offset) {
  return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(block_shared_words) + offset);
}

__device__ inline int lane_in_warp() { return static_cast<int>(threadIdx.x % kWarpSize); }
__device__ inline int warp_in_block() { return static_cast<int>(threadIdx.x / kWarpSize); }
__device__ inline std::int64_t warps_in_grid() { return std::int64_t{gridDim.x} * (blockDim.x / kWarpSize); }
__device__ inline std::int64_t warp_in_grid() {
  return std::int64_t{blockIdx.x} * (blockDim.x / kWarpSize) + warp_in_block();
}

// One bit per thread of the warp, all of which must call it.
__device__ inline std::uint32_t ballot(bool vote) { return __ballot_sync(0xffffffff, vote ? 1 : 0); }
__device__ inline int popcount(std::uint32_t bits) { return __popc(bits); }
__device__ inline int lowest_bit(std::uint32_t bits) { return __ffs(static_cast<int>(bits)) - 1; }

__device__ inline void sync_warp() { __syncwarp(); }
__device__ inline int from_lane(int value, int lane) { return __shfl_sync(0xffffffff, value, lane); }

// The sum of the values of the warp's lanes up to and including this one.
__device__ inline int sum_through_lane(int value) {
  for (int distance = 1; distance < kWarpSize; distance *= 2) {
    const int earlier = from_lane(value, (lane_in_warp() - distance) & (kWarpSize - 1));
    if (lane_in_warp() >= distance) value += earlier;
  }
  return value;
}

// The index of the last of `count` ascending starts that is at most `value`. The whole warp searches
// together.
template <typename GetStart>
__device__ int find_last_start(std::int64_t value, int count, GetStart get_start) {
  int first = 0;
  while (count > 1) {
    const int stride = (count + kWarpSize - 1) / kWarpSize;
    const int offset = lane_in_warp() * stride;
    const int skipped = (popcount(ballot(offset < count && get_start(first + offset) <= value)) - 1) * stride;
    first += skipped;
    count = count - skipped < stride ? count - skipped : stride;
  }
  return first;
}

// Arrays stay in registers only if every index is a constant.
template <int kCount, typename Body>
__device__ __forceinline__ void unrolled(Body body) {
  EPISWEEP_UNROLL
  for (int i = 0; i < kCount; ++i) body(i);
}

// A block as the exact scorer's team (see SerialTeam).
struct BlockTeam {
  static constexpr bool kIsSerial = false;

  template <typename Body>
  __device__ void for_each(int count, Body body) const {
    for (int i = static_cast<int>(threadIdx.x); i < count; i += static_cast<int>(blockDim.x)) body(i);
    __syncthreads();
  }

  template <typename Body>
  __device__ void for_each(int outer, int inner, Body body) const {
    for_each(outer * inner, [&](int i) { body(i / inner, i % inner); });
  }
};

}  // namespace episweep::kernels
