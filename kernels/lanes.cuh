#pragma once

#include <cmath>
#include <type_traits>

#include "kernels/primitives.cuh"
#include "screen/channels.hpp"

// The lane types and operations of screen/bounds.inc, for one GPU thread.
namespace episweep::kernels {

using Int = std::int32_t;
using Real = float;

__device__ inline Int int_of(Int value) { return value; }
__device__ inline Real real_of(Real value) { return value; }
__device__ inline Real to_real(Int value) { return static_cast<Real>(value); }
__device__ inline Int to_int(Real value) { return static_cast<Int>(value); }
__device__ inline Real rough_inverse(Real value) { return 1 / value; }
__device__ inline Real rough_inverse_root(Real value) { return 1 / sqrtf(value); }
__device__ inline Real plus_product(Real value, Real a, Real b) { return fmaf(a, b, value); }
__device__ inline Real less_product(Real value, Real a, Real b) { return fmaf(-a, b, value); }
__device__ inline Real root(Real value) { return sqrtf(value); }

template <typename T>
__device__ T absolute(T value) {
  return value < 0 ? -value : value;
}
template <typename T>
__device__ T larger(T a, T b) {
  return a < b ? b : a;
}
template <typename T>
__device__ T smaller(T a, T b) {
  return a < b ? a : b;
}
template <typename T>
__device__ T choose(bool condition, T yes, T no) {
  return condition ? yes : no;
}

#define EPISWEEP_LANES __device__
#include "screen/bounds.inc"
#undef EPISWEEP_LANES

}  // namespace episweep::kernels
