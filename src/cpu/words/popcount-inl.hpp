// Counts the subjects that two bit planes share, list by list.
#if defined(EPISWEEP_CPU_POPCOUNT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EPISWEEP_CPU_POPCOUNT_INL
#undef EPISWEEP_CPU_POPCOUNT_INL
#else
#define EPISWEEP_CPU_POPCOUNT_INL
#endif

#include <algorithm>
#include <bit>

#include "cpu/bits-inl.hpp"
#include "cpu/words/word_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {

// Adds the weights of the bits that `lanes` shares with `step`; each half of a word has its own weight.
HWY_INLINE Int add_shared(Int sum, Word lanes, Word step, Word weights) {
#if HWY_TARGET == HWY_AVX3_DL
  // The target has VNNI, but Highway 1.0 does not enable its intrinsics.
  asm("vpdpwssd %2, %1, %0"
      : "+v"(sum.raw)
      : "v"(_mm512_popcnt_epi16(hn::And(lanes, step).raw)), "v"(weights.raw));
  return sum;
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
  // Highway would split the product into nibbles. Splitting the factors is shared between products.
  const hn::ScalableTag<std::uint8_t> bytes;
  alignas(16) static constexpr std::uint8_t kBitsInNibble[16] = {0, 1, 1, 2, 1, 2, 2, 3,
                                                                 1, 2, 2, 3, 2, 3, 3, 4};
  const auto count = [&](Word lane_bits, Word step_bits) HWY_ATTR {
    const Word nibbles = hn::And(lane_bits, hn::And(step_bits, hn::Set(kWords, 0x0f0f0f0f)));
    return hn::TableLookupBytes(hn::LoadDup128(bytes, kBitsInNibble), hn::BitCast(bytes, nibbles));
  };
  const auto counts = count(lanes, step) + count(hn::ShiftRight<4>(lanes), hn::ShiftRight<4>(step));
  const auto ones = hn::Set(bytes, 1);
#if HWY_TARGET == HWY_AVX3
  const Word halves{_mm512_maddubs_epi16(counts.raw, ones.raw)};
#elif HWY_TARGET == HWY_AVX2
  const Word halves{_mm256_maddubs_epi16(counts.raw, ones.raw)};
#else
  const Word halves{_mm_maddubs_epi16(counts.raw, ones.raw)};
#endif
  return sum + weigh_halves(halves, weights);
#else
  const Word both = hn::And(lanes, step);
  const Word halves = hn::Or(hn::PopulationCount(hn::ShiftLeft<16>(both)),
                             hn::ShiftLeft<16>(hn::PopulationCount(hn::ShiftRight<16>(both))));
  return sum + weigh_halves(halves, weights);
#endif
}

// Walks through a parent's cells. Both sides store kPlanes planes, of which the first kLanePlanes are crossed
// with the step's first kStepPlanes; with none of those, the lanes' planes are counted whole.
template <int kPlanes, int kLanePlanes, int kStepPlanes>
class PlaneCounter {
 public:
  HWY_INLINE PlaneCounter(const WordJob& job, const std::uint32_t* lanes, const std::uint32_t* step)
      : folds_(job.folds),
        list_size_(job.parent.list_sizes.data()),
        weights_(job.parent.weights.data()),
        lanes_(lanes),
        step_(step),
        held_out_(job.scratch) {}

  // Counts the next cell for the next repeat.
  HWY_INLINE void advance() {
    for (Int& total : totals_) total = int_of(0);
    std::int32_t* out = held_out_;
    for (const std::int32_t* last = list_size_ + folds_; list_size_ != last; ++list_size_) {
      Int sums[kPairs];
      for (Int& sum : sums) sum = int_of(0);
      const auto* end = weights_ + *list_size_;
      do {
        add_word(sums);
      } while (weights_ != end);
      for (int pair = 0; pair < kPairs; ++pair, out += kPackLanes) {
        hn::Store(sums[pair], kInts, out);
        totals_[pair] = totals_[pair] + sums[pair];
      }
    }
  }

  HWY_INLINE Int training(std::ptrdiff_t fold, int lane_plane, int step_plane) const {
    const int pair = lane_plane * kColumns + step_plane;
    return totals_[pair] - hn::Load(kInts, held_out_ + (fold * kPairs + pair) * kPackLanes);
  }

 private:
  static constexpr int kColumns = std::max(kStepPlanes, 1);
  static constexpr int kPairs = kLanePlanes * kColumns;

  HWY_INLINE void add_word(Int* sums) {
    const Word weights = hn::Set(kWords, std::bit_cast<std::uint32_t>(*weights_++));
#pragma GCC unroll 3
    for (int a = 0; a < kLanePlanes; ++a) {
      const Word lanes = hn::Load(kWords, lanes_ + a * kPackLanes);
#pragma GCC unroll 3
      for (int b = 0; b < kColumns; ++b) {
        const Word step = hn::Set(kWords, kStepPlanes > 0 ? step_[b] : ~0U);
        sums[a * kColumns + b] = add_shared(sums[a * kColumns + b], lanes, step, weights);
      }
    }
    lanes_ += kPlanes * kPackLanes;
    if constexpr (kStepPlanes > 0) step_ += kPlanes;
  }

  int folds_;
  const std::int32_t* list_size_;
  const std::array<std::int16_t, 2>* weights_;
  const std::uint32_t* lanes_;
  const std::uint32_t* step_;
  std::int32_t* held_out_;
  Int totals_[kPairs];
};

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
