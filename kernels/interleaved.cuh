#pragma once

#include <cstring>

#include "kernels/primitives.cuh"

namespace episweep::kernels {

// An array of T for each thread of a warp, interleaved by word so that no two threads share a bank.
template <typename T>
struct Interleaved {
  static constexpr int kWords = sizeof(T) / sizeof(std::uint32_t);
  std::uint32_t* words;  // this thread's first

  __device__ T get(int index) const {
    std::uint32_t copy[kWords];
    unrolled<kWords>([&](int i) { copy[i] = words[(index * kWords + i) * kWarpSize]; });
    T value;
    memcpy(&value, copy, sizeof(T));
    return value;
  }

  __device__ void set(int index, const T& value) const {
    std::uint32_t copy[kWords];
    memcpy(copy, &value, sizeof(T));
    unrolled<kWords>([&](int i) { words[(index * kWords + i) * kWarpSize] = copy[i]; });
  }
};

}  // namespace episweep::kernels
