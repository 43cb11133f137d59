// Adds up the weights of listed subjects where a panel's rows have a bit, by looking up several at a time.
#if defined(EPISWEEP_CPU_SUM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EPISWEEP_CPU_SUM_INL
#undef EPISWEEP_CPU_SUM_INL
#else
#define EPISWEEP_CPU_SUM_INL
#endif

#include "cpu/lists/count-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {

// A vector can hold the sums of every subset of this many subjects' weights.
inline constexpr int kTableSubjects = std::max(1, std::countr_zero(unsigned{kPackLanes}));

HWY_INLINE Int subset_sums(const std::uint32_t* list, int count, const std::int32_t* weights) {
  const Int subsets = hn::Iota(kInts, kPackLanes > 1 ? 0 : 1);
  Int sums = int_of(0);
#pragma GCC unroll 4
  for (int i = 0; i < count; ++i) {
    sums = choose(hn::TestBit(subsets, int_of(1 << i)), sums + int_of(weights[list[i] / kPackLanes]), sums);
  }
  return sums;
}

// The entry for the subset in each word's lowest kTableSubjects bits.
HWY_INLINE Int look_up(Int sums, Word subsets) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
  // These permutes ignore the higher bits.
  return hn::TableLookupLanes(sums, decltype(hn::IndicesFromVec(kInts, sums)){subsets.raw});
#elif HWY_TARGET == HWY_SCALAR
  return (hn::GetLane(subsets) & 1) != 0 ? sums : int_of(0);
#else
  return hn::TableLookupLanes(
      sums, hn::IndicesFromVec(kInts, hn::BitCast(kInts, subsets) & int_of(kPackLanes - 1)));
#endif
}

// Transposes eight rows, so that a byte says which of their subjects have a unit, and looks the sums up.
template <bool kAdd>
HWY_INLINE void sum_block(const std::uint32_t* rows, int units, const std::uint32_t* list,
                          const std::int32_t* weights, Int* sums_of_unit) {
  constexpr int kTables = (8 + kTableSubjects - 1) / kTableSubjects;
  Int tables[kTables];
#pragma GCC unroll 8
  for (int t = 0; t < kTables; ++t) {
    tables[t] =
        subset_sums(list + t * kTableSubjects, std::min(kTableSubjects, 8 - t * kTableSubjects), weights);
  }
  Word bytes[8];
  for (int i = 0; i < 8; ++i) {
    bytes[i] = hn::Load(kWords, rows + list[i]);
    hwy::Prefetch(rows + list[kListLookAhead - 8 + i]);
  }
  planes_to_nibbles(bytes);
  planes_to_nibbles(bytes + 4);
#pragma GCC unroll 8
  for (int bit = 0; bit < 8; ++bit) {
    if (4 * bit >= units) return;
    if (bit < 4) exchange<4>(bytes[bit], bytes[bit + 4]);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      Int sums = kAdd ? sums_of_unit[4 * bit + i] : int_of(0);
#pragma GCC unroll 8
      for (int t = 0; t < kTables; ++t) {
        sums = sums + look_up(tables[t], hn::ShiftRightSame(bytes[bit], 8 * i + t * kTableSubjects));
      }
      sums_of_unit[4 * bit + i] = sums;
    }
  }
}

// For a padded list that is not empty.
inline HWY_NOINLINE void sum_list(const std::uint32_t* rows, int units, const std::uint32_t* list,
                                  const std::uint32_t* end, const std::int32_t* weights,
                                  Int* HWY_RESTRICT sums_of_unit) {
  sum_block<false>(rows, units, list, weights, sums_of_unit);
  while ((list += kListPadding) != end) sum_block<true>(rows, units, list, weights, sums_of_unit);
}

// The sum channel: each subject has its own weight. The list is not empty.
template <typename Slice>
HWY_INLINE void sum_subjects(const Slice& slice, const std::uint32_t* list, const std::uint32_t* end,
                             const std::int32_t* weights, std::int32_t* out) {
  Int sums[kUnitsPerRow];
  sum_list(slice.rows, slice.units, list, end, weights, sums);
  slice.for_each_unit(out, [&](int unit, std::int32_t* at) HWY_ATTR { put<false>(sums[unit], at); });
}

template <bool kAdd, typename Slice>
HWY_INLINE void put_tallies(const Slice& slice, const Int* tallies, std::int16_t class_weight,
                            std::int32_t* out) {
  const Word count_weight = hn::Set(kWords, static_cast<std::uint16_t>(class_weight));
  slice.for_each_unit(out, [&](int unit, std::int32_t* at) HWY_ATTR {
    const Int tally = tallies[unit];
    put<kAdd>(weigh_halves(hn::BitCast(kWords, tally & int_of((1 << kTallyBits) - 1)), count_weight), at);
    put<kAdd>(hn::ShiftRight<kTallyBits>(tally), at + kPackLanes);
  });
}

// A count channel and the sum channel in one pass, over two consecutive lists, one of each class, that are
// not both empty.
template <typename Slice>
HWY_INLINE void tally_classes(const Slice& slice, const std::uint32_t* subjects, const std::uint32_t* starts,
                              const ScreenWeights& weights, std::int32_t* out) {
  constexpr std::uint32_t kStretch = (1 << kTallyBits) - kListPadding;
  for (int c = 0; c < 2; ++c) {
    for (std::uint32_t start = starts[c]; start < starts[c + 1]; start += kStretch) {
      Int tallies[kUnitsPerRow];
      sum_list(slice.rows, slice.units, subjects + start,
               subjects + std::min(start + kStretch, starts[c + 1]), weights.tally_weights.data(), tallies);
      if (start == starts[0]) {
        put_tallies<false>(slice, tallies, weights.class_weights[c], out);
      } else {
        put_tallies<true>(slice, tallies, weights.class_weights[c], out);
      }
    }
  }
}

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
