// Counts the bits of a panel's rows over lists of subjects, giving one 32-bit sum per unit and lane.
#if defined(EPISWEEP_CPU_COUNT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EPISWEEP_CPU_COUNT_INL
#undef EPISWEEP_CPU_COUNT_INL
#else
#define EPISWEEP_CPU_COUNT_INL
#endif

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>

#include "cpu/bits-inl.hpp"
#include "cpu/lists/prefix.hpp"
#include "cpu/panels.hpp"

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {

// A panel's rows, the units that are wanted of them, and where each unit's sums go.
template <int kPlanes, int kPlaneSize>
struct PanelSlice {
  const std::uint32_t* rows;
  int units;
  std::ptrdiff_t pack_size;

  HWY_INLINE std::ptrdiff_t offset(int unit) const {
    return unit / kPlanes * pack_size + unit % kPlanes * kPlaneSize;
  }

  // Calls `visit(unit, where its sums go)`.
  template <typename Visit>
  HWY_INLINE void for_each_unit(std::int32_t* out, Visit visit) const {
    for (int first = 0; first < units; first += kPlanes, out += pack_size) {
      for (int plane = 0; plane < kPlanes; ++plane) visit(first + plane, out + plane * kPlaneSize);
    }
  }
};

// Adds two bits to `sum` in every bit position, and returns the carries.
HWY_INLINE Word carry_save(Word& sum, Word a, Word b) {
#if HWY_TARGET == HWY_AVX3
  constexpr int kMajority = 0xe8;
  const Word carry{_mm512_ternarylogic_epi32(sum.raw, a.raw, b.raw, kMajority)};
  sum = hn::Xor3(sum, a, b);
#else
  const Word odd = hn::Xor(a, b);
  const Word carry = hn::OrAnd(hn::And(a, b), odd, sum);
  sum = hn::Xor(sum, odd);
#endif
  return carry;
}

// Adds 2^kLevel rows to the bit planes below kLevel, and returns the carries.
template <int kLevel>
HWY_INLINE Word add_rows(Word* planes, const std::uint32_t* rows, const std::uint32_t* list) {
  if constexpr (kLevel == 0) {
    return hn::Load(kWords, rows + *list);
  } else {
    const Word first = add_rows<kLevel - 1>(planes, rows, list);
    const Word second = add_rows<kLevel - 1>(planes, rows, list + (1 << (kLevel - 1)));
    return carry_save(planes[kLevel - 1], first, second);
  }
}

template <int kLevel>
HWY_INLINE void add_carry(Word* planes, Word carry) {
  if constexpr (kLevel < 8) {
    const Word next = hn::And(planes[kLevel], carry);
    planes[kLevel] = hn::Xor(planes[kLevel], carry);
    add_carry<kLevel + 1>(planes, next);
  }
}

inline constexpr int kByteCountLimit = 240;

// How many of a padded list's rows have each bit set: low nibbles in [0, 4), high ones in [4, 8). Short
// lists, the usual ones at high orders, never reach the high nibbles.
HWY_INLINE void count_bits(Word* planes, const std::uint32_t* rows, const std::uint32_t* list, int size) {
  for (int i = 0; i < 8; ++i) planes[i] = hn::Zero(kWords);
  if (size == 0) return;
  planes[3] = add_rows<3>(planes, rows, list);
  if (size > kListPadding) {
    int done = kListPadding;
    for (; done + 16 <= size; done += 16) {
      for (int i = kListLookAhead - 16; i < kListLookAhead; ++i) hwy::Prefetch(rows + list[done + i]);
      add_carry<4>(planes, add_rows<4>(planes, rows, list + done));
    }
    if (done < size) add_carry<3>(planes, add_rows<3>(planes, rows, list + done));
    planes_to_nibbles(planes + 4);
  }
  planes_to_nibbles(planes);
}

template <bool kAdd>
HWY_INLINE void put(Int sums, std::int32_t* out) {
  hn::Store(kAdd ? sums + hn::Load(kInts, out) : sums, kInts, out);
}

template <typename Slice>
HWY_INLINE void clear(const Slice& slice, std::int32_t* out) {
  slice.for_each_unit(out, [](int /*unit*/, std::int32_t* at) HWY_ATTR { put<false>(int_of(0), at); });
}

// Counts up to kByteCountLimit rows of each of two lists, from `start` on.
template <bool kAdd, typename Slice>
HWY_INLINE void count_stretch(const Slice& slice, const std::uint32_t* subjects, const std::uint32_t* starts,
                              std::uint32_t start, Word weights, std::int32_t* out) {
  Word counts[2][8];
#pragma GCC unroll 2
  for (int c = 0; c < 2; ++c) {
    const std::uint32_t first = kAdd ? std::min(starts[c] + start, starts[c + 1]) : starts[c];
    count_bits(counts[c], slice.rows, subjects + first,
               std::min<int>(starts[c + 1] - first, kByteCountLimit));
  }
  const Word low_bytes = hn::Set(kWords, 0x00ff00ff);
#pragma GCC unroll 8
  for (int bit = 0; bit < 8; ++bit) {
    if (4 * bit >= slice.units) return;
    if (bit < 4) {
      exchange<4>(counts[0][bit], counts[0][bit + 4]);
      exchange<4>(counts[1][bit], counts[1][bit + 4]);
    }
    // Now each half of a word has two units' bytes of one class.
    exchange<16>(counts[0][bit], counts[1][bit]);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const Word bytes = i % 2 == 0 ? counts[i / 2][bit] : hn::ShiftRight<8>(counts[i / 2][bit]);
      put<kAdd>(weigh_halves(hn::And(bytes, low_bytes), weights), out + slice.offset(4 * bit + i));
    }
  }
}

// A count channel: two consecutive lists, one of each class. The classes' weights are a word's halves.
template <typename Slice>
HWY_INLINE void count_classes(const Slice& slice, const std::uint32_t* subjects, const std::uint32_t* starts,
                              Word weights, std::int32_t* out) {
  if (starts[0] == starts[2]) return clear(slice, out);
  count_stretch<false>(slice, subjects, starts, 0, weights, out);
  const std::uint32_t longest = std::max(starts[1] - starts[0], starts[2] - starts[1]);
  for (std::uint32_t start = kByteCountLimit; HWY_UNLIKELY(start < longest); start += kByteCountLimit) {
    count_stretch<true>(slice, subjects, starts, start, weights, out);
  }
}

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
