// The lane types and operations of screen/bounds.inc, for each Highway target.
#if defined(EPISWEEP_CPU_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EPISWEEP_CPU_LANES_INL
#undef EPISWEEP_CPU_LANES_INL
#else
#define EPISWEEP_CPU_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <type_traits>

#include "screen/channels.hpp"

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<std::int32_t> kInts;
inline constexpr hn::ScalableTag<std::uint32_t> kWords;
inline constexpr hn::ScalableTag<float> kReals;
inline constexpr int kPackLanes = hn::MaxLanes(kInts);

using Int = hn::Vec<hn::ScalableTag<std::int32_t>>;
using Word = hn::Vec<hn::ScalableTag<std::uint32_t>>;
using Real = hn::Vec<hn::ScalableTag<float>>;

HWY_INLINE Int int_of(std::int32_t value) { return hn::Set(kInts, value); }
HWY_INLINE Real real_of(float value) { return hn::Set(kReals, value); }
HWY_INLINE Real to_real(Int value) { return hn::ConvertTo(kReals, value); }
HWY_INLINE Int to_int(Real value) { return hn::ConvertTo(kInts, value); }
HWY_INLINE Real rough_inverse(Real value) { return hn::ApproximateReciprocal(value); }
HWY_INLINE Real rough_inverse_root(Real value) { return hn::ApproximateReciprocalSqrt(value); }
HWY_INLINE Real plus_product(Real value, Real a, Real b) { return hn::MulAdd(a, b, value); }
HWY_INLINE Real less_product(Real value, Real a, Real b) { return hn::NegMulAdd(a, b, value); }
HWY_INLINE Real root(Real value) { return hn::Sqrt(value); }

template <typename V>
HWY_INLINE V absolute(V value) {
  return hn::Abs(value);
}
template <typename V>
HWY_INLINE V larger(V a, V b) {
  return hn::Max(a, b);
}
template <typename V>
HWY_INLINE V smaller(V a, V b) {
  return hn::Min(a, b);
}
template <typename Mask, typename V>
HWY_INLINE V choose(Mask mask, V yes, V no) {
  return hn::IfThenElse(mask, yes, no);
}

// One bit for each lane.
HWY_INLINE std::uint32_t bits_of(hn::Mask<hn::ScalableTag<float>> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kReals, mask, bytes.data());
  return bytes[0] | bytes[1] << 8;
}

#define EPISWEEP_LANES HWY_INLINE
#include "screen/bounds.inc"
#undef EPISWEEP_LANES

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
