#pragma once

#include <tbb/cache_aligned_allocator.h>

#include <vector>

namespace episweep {

// Starts on a cache line, as aligned SIMD loads need.
template <typename T>
using AlignedVector = std::vector<T, tbb::cache_aligned_allocator<T>>;

}  // namespace episweep
