#include "cpu/cells.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {

void add_where_set(const std::uint64_t* bits, std::uint32_t amount, std::span<std::uint32_t> values) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr hn::ScalableTag<std::uint32_t> kTag;
  const auto first_bits = hn::Set(kTag, 1) << hn::Iota(kTag, 0);
  const auto amounts = hn::Set(kTag, amount);
  std::size_t i = 0;
  for (; i + 32 <= values.size(); i += 32) {
    std::uint32_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(bits) + i / 8, sizeof word);
    for (int bit = 0; bit < 32; bit += static_cast<int>(hn::Lanes(kTag))) {
      const auto is_set = hn::TestBit(hn::Set(kTag, word), hn::ShiftLeftSame(first_bits, bit));
      const auto old = hn::LoadU(kTag, &values[i + bit]);
      hn::StoreU(hn::IfThenElse(is_set, old + amounts, old), kTag, &values[i + bit]);
    }
  }
  for (; i < values.size(); ++i) values[i] += (bits[i / 64] >> (i % 64) & 1) * amount;
}

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace episweep {

HWY_EXPORT(add_where_set);

void add_axis(const Variable& variable, TableShape& shape, std::span<std::uint32_t> cell_of) {
  for (int plane = 0; plane < variable.planes(); ++plane) {
    HWY_DYNAMIC_DISPATCH(add_where_set)(&variable.bits()[plane * variable.words()], shape.cells << plane,
                                        cell_of);
  }
  shape.add_axis(variable.levels(), variable.states());
}

}  // namespace episweep
#endif
