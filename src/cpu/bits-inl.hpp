// Bit transpositions and weighted sums within the 32-bit words of a vector, for each Highway target.
#if defined(EPISWEEP_CPU_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EPISWEEP_CPU_BITS_INL
#undef EPISWEEP_CPU_BITS_INL
#else
#define EPISWEEP_CPU_BITS_INL
#endif

#include "cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {

HWY_INLINE Word blend_bits(std::uint32_t mask, Word set, Word clear) {
#if HWY_TARGET <= HWY_AVX3
  return hn::IfVecThenElse(hn::Set(kWords, mask), set, clear);
#else
  return hn::OrAnd(hn::AndNot(hn::Set(kWords, mask), clear), hn::Set(kWords, mask), set);
#endif
}

// One step of a bit transposition: afterwards `a` has the even kBits-wide fields of both, and `b` the odd.
template <int kBits>
HWY_INLINE void exchange(Word& a, Word& b) {
  constexpr std::uint32_t kEvenFields = 0xffffffff / ((1U << kBits) + 1);
  const Word even = blend_bits(kEvenFields, a, hn::ShiftLeft<kBits>(b));
  b = blend_bits(kEvenFields, hn::ShiftRight<kBits>(a), b);
  a = even;
}

HWY_INLINE void planes_to_nibbles(Word* planes) {
  exchange<1>(planes[0], planes[1]);
  exchange<1>(planes[2], planes[3]);
  exchange<2>(planes[0], planes[2]);
  exchange<2>(planes[1], planes[3]);
}

// The two 16-bit halves of each word times those of `weights`, added.
HWY_INLINE Int weigh_halves(Word halves, Word weights) {
#if HWY_TARGET == HWY_SCALAR
  const auto half = [](Word word, int shift) {
    return static_cast<std::int16_t>(hn::GetLane(word) >> shift);
  };
  return int_of(half(halves, 0) * half(weights, 0) + half(halves, 16) * half(weights, 16));
#else
  const hn::ScalableTag<std::int16_t> shorts;
  Int rest = hn::Zero(kInts);
  const Int first = hn::ReorderWidenMulAccumulate(kInts, hn::BitCast(shorts, halves),
                                                  hn::BitCast(shorts, weights), hn::Zero(kInts), rest);
  return hn::RearrangeToOddPlusEven(first, rest);
#endif
}

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
