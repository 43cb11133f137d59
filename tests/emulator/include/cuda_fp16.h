#pragma once

// Stands in for CUDA's half-precision pairs. Each result is rounded once, to nearest.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's.

#include <cmath>

struct alignas(4) __half2 {
  _Float16 x;
  _Float16 y;
};

inline __half2 __floats2half2_rn(float x, float y) {
  return {static_cast<_Float16>(x), static_cast<_Float16>(y)};
}
inline __half2 __float2half2_rn(float value) { return __floats2half2_rn(value, value); }
inline float __low2float(__half2 value) { return value.x; }
inline float __high2float(__half2 value) { return value.y; }

// A float has over twice the precision, so rounding its sum or product again gives the correct result.
template <typename Operation>
__half2 apply_to_halves(__half2 a, __half2 b, Operation operation) {
  return __floats2half2_rn(operation(__low2float(a), __low2float(b)),
                           operation(__high2float(a), __high2float(b)));
}

inline __half2 operator+(__half2 a, __half2 b) {
  return apply_to_halves(a, b, [](float x, float y) { return x + y; });
}
inline __half2 operator-(__half2 a, __half2 b) {
  return apply_to_halves(a, b, [](float x, float y) { return x - y; });
}
inline __half2 operator*(__half2 a, __half2 b) {
  return apply_to_halves(a, b, [](float x, float y) { return x * y; });
}
inline void operator+=(__half2& a, __half2 b) { a = a + b; }
inline void operator-=(__half2& a, __half2 b) { a = a - b; }
inline __half2 __hmax2(__half2 a, __half2 b) {
  return apply_to_halves(a, b, [](float x, float y) { return std::fmax(x, y); });
}
inline __half2 __habs2(__half2 a) {
  return __floats2half2_rn(std::fabs(__low2float(a)), std::fabs(__high2float(a)));
}

inline __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
  const auto multiply_add = [](double x, double y, double z) { return static_cast<_Float16>(x * y + z); };
  return {multiply_add(__low2float(a), __low2float(b), __low2float(c)),
          multiply_add(__high2float(a), __high2float(b), __high2float(c))};
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
