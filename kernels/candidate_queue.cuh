#pragma once

#include "kernels/primitives.cuh"

namespace episweep::kernels {

// A combination that has passed a screen.
struct Candidate {
  std::int32_t tile_index;  // in its batch
  std::int32_t step;
  std::int32_t lane;
};

// `count` keeps rising past `capacity`, which is how the host detects an overflow.
struct CandidateQueue {
  Candidate* entries;
  unsigned long long* count;
  unsigned long long capacity;

  __device__ void push(const Candidate& candidate) const {
    const unsigned long long index = atomicAdd(count, 1ULL);
    if (index < capacity) entries[index] = candidate;
  }
};

}  // namespace episweep::kernels
