#pragma once

// The statistics in this folder are compiled for both the CPU and the GPU, and give the same bits on each.
#ifdef __CUDACC__
#define EPISWEEP_HD __host__ __device__
#else
#define EPISWEEP_HD
#endif

// Before a loop whose turns do not depend on each other. GCC vectorises a short one only if it stays a loop.
#if defined(__CUDACC__) || defined(__clang__)
#define EPISWEEP_INDEPENDENT
#define EPISWEEP_UNROLL_BY_4
#else
#define EPISWEEP_INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 2")
#define EPISWEEP_UNROLL_BY_4 _Pragma("GCC unroll 4")
#endif

namespace episweep {

// The scorer's steps are loops over independent elements, run by a *team*: this one, or a GPU block.
// Every element is finished when `for_each` returns.
struct SerialTeam {
  static constexpr bool kIsSerial = true;

  template <typename Body>
  void for_each(int count, Body body) const {
    for (int i = 0; i < count; ++i) body(i);
  }

  template <typename Body>
  void for_each(int outer, int inner, Body body) const {
    for (int i = 0; i < outer; ++i) {
      EPISWEEP_INDEPENDENT
      for (int j = 0; j < inner; ++j) body(i, j);
    }
  }

  // Adds `amount_of(i)` to `table[place_of(i)]`, where elements may share a place.
  template <typename T, typename PlaceOf, typename AmountOf>
  void add_each(int count, T* table, PlaceOf place_of, AmountOf amount_of) const {
    // The places can be worked out in vectors, but the additions cannot.
    constexpr int kBlock = 512;
    unsigned places[kBlock];
    for (int first = 0; first < count; first += kBlock) {
      const int size = count - first < kBlock ? count - first : kBlock;
      for (int i = 0; i < size; ++i) places[i] = place_of(first + i);
      EPISWEEP_UNROLL_BY_4
      for (int i = 0; i < size; ++i) table[places[i]] += amount_of(first + i);
    }
  }
};

}  // namespace episweep
