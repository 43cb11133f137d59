#include "cpu/words/word_kernels.hpp"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/words/word_kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/words/popcount-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {
namespace {

template <int kPlanes>
void transpose(const SortedParent& parent, const std::uint32_t* rows, int packs, std::uint32_t* words) {
  const std::ptrdiff_t pack_size = std::ptrdiff_t{parent.words()} * kPlanes * kPackLanes;
  const std::uint32_t* list = parent.rows.data();
  for (int word = parent.words(); word > 0; --word, list += kWordSubjects, words += kPlanes * kPackLanes) {
    for (int i = 0; i < kWordSubjects && word > 2; ++i) hwy::Prefetch(rows + list[2 * kWordSubjects + i]);
    Word bytes[4][8];
#pragma GCC unroll 4
    for (int octet = 0; octet < 4; ++octet) {
      for (int i = 0; i < 8; ++i) bytes[octet][i] = hn::Load(kWords, rows + list[8 * octet + i]);
      planes_to_nibbles(bytes[octet]);
      planes_to_nibbles(bytes[octet] + 4);
      for (int i = 0; i < 4; ++i) exchange<4>(bytes[octet][i], bytes[octet][i + 4]);
    }
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; ++bit) {
      if (4 * bit >= packs * kPlanes) break;
      exchange<8>(bytes[0][bit], bytes[1][bit]);
      exchange<8>(bytes[2][bit], bytes[3][bit]);
      exchange<16>(bytes[0][bit], bytes[2][bit]);
      exchange<16>(bytes[1][bit], bytes[3][bit]);
      for (int unit = 4 * bit; unit < std::min(4 * bit + 4, kUnitsPerRow / kPlanes * kPlanes); ++unit) {
        hn::Store(bytes[unit % 4][bit], kWords,
                  words + unit / kPlanes * pack_size + unit % kPlanes * kPackLanes);
      }
    }
  }
}

template <int kPlanes>
void find_margins(const WordJob& job, SortedPlanes lanes) {
  using Counter = PlaneCounter<kPlanes, kPlanes, 0>;
  Counter counter(job, lanes.words, nullptr);
  std::int32_t* margin = lanes.margins;
  for (int runs = job.parent.cells * job.splits / job.folds; runs > 0; --runs) {
    counter.advance();
    for (int fold = 0; fold < job.folds; ++fold) {
      for (int plane = 0; plane < kPlanes; ++plane, margin += kPackLanes) {
        hn::Store(counter.training(fold, plane, 0), kInts, margin);
      }
    }
  }
}

using Accuracy = Bound<BoundKind::accuracy>;

// Screens a pack against a step. Both store kPlanes planes, of which kLanePlanes and kStepPlanes are counted.
template <int kPlanes, bool kThirdIsMissing, int kLanePlanes, int kStepPlanes>
class Tier {
 public:
  static std::uint32_t screen(const WordJob& job, const Operand& lanes, const Operand& step) {
    Counter counter(job, lanes.planes.words, step.planes.words);
    const std::ptrdiff_t splits = job.splits;
    const std::ptrdiff_t folds = job.folds;
    std::int32_t* spreads = job.scratch + kMostPlanePairs * splits * kPackLanes;
    std::int32_t* untyped = spreads + splits * kPackLanes;
    Margins margins{job.parent.totals.data(), lanes.planes.margins, step.planes.margins};
    for (int cell = 0, cells = job.parent.cells; cell < cells; ++cell) {
      const auto started = hn::FirstN(kInts, cell > 0 ? kPackLanes : 0);
      for (std::ptrdiff_t first = 0; first < splits; first += folds) {
        counter.advance();
        for (std::ptrdiff_t fold = 0; fold < folds; ++fold, margins.next()) {
          const std::ptrdiff_t at = (first + fold) * kPackLanes;
          Accuracy bound{hn::MaskedLoad(started, kInts, spreads + at), int_of(0)};
          const Int lost = add_cells(counter, fold, margins, bound);
          hn::Store(bound.spread, kInts, spreads + at);
          if constexpr (kLaneLevels < kLanePlanes) {
            hn::Store(hn::MaskedLoad(started, kInts, untyped + at) + lost, kInts, untyped + at);
          }
        }
      }
    }
    return judge(job, lanes.position, step.position, spreads, untyped);
  }

  static constexpr WordTier kTier = {kLanePlanes, kStepPlanes, &screen};

 private:
  using Counter = PlaneCounter<kPlanes, kLanePlanes, kStepPlanes>;
  static constexpr int kLaneLevels = kThirdIsMissing ? std::min(kLanePlanes, 2) : kLanePlanes;
  static constexpr int kStepLevels = kThirdIsMissing ? std::min(kStepPlanes, 2) : kStepPlanes;
  static_assert(kStepPlanes <= kLanePlanes);

  // Of one of the parent's cells in one split.
  struct Margins {
    const std::int32_t* total;
    const std::int32_t* lanes;
    const std::int32_t* step;

    HWY_INLINE void next() {
      ++total;
      lanes += kPlanes * kPackLanes;
      step += kPlanes;
    }
  };

  // The cells with a commonest level follow from the counted ones and the margins. Returns the untyped cells.
  HWY_INLINE static Int add_cells(const Counter& counter, std::ptrdiff_t fold, const Margins& margins,
                                  Accuracy& bound) {
    Int untyped = int_of(0);
    const auto add = [&](bool typed, Int cell) HWY_ATTR {
      if (typed) bound.add({cell}, {});
    };
    Int step_alone[kStepPlanes];
    for (int b = 0; b < kStepPlanes; ++b) step_alone[b] = int_of(margins.step[b]);
    Int neither = int_of(*margins.total);
    for (int a = 0; a < kLanePlanes; ++a) {
      Int lane_alone = hn::Load(kInts, margins.lanes + a * kPackLanes);
      neither = neither - lane_alone;
      if (a == kLaneLevels) untyped = lane_alone;
      for (int b = 0; b < kStepPlanes; ++b) {
        const Int both = counter.training(fold, a, b);
        lane_alone = lane_alone - both;
        step_alone[b] = step_alone[b] - both;
        add(a < kLaneLevels && b < kStepLevels, both);
        if (a == kLaneLevels && b == kStepLevels) untyped = untyped + int_of(margins.step[b]) - both;
      }
      add(a < kLaneLevels, lane_alone);
    }
    for (int b = 0; b < kStepPlanes; ++b) {
      neither = neither - step_alone[b];
      add(b < kStepLevels, step_alone[b]);
    }
    add(true, neither);
    return untyped;
  }

  HWY_INLINE static std::uint32_t judge(const WordJob& job, int first_lane, int step,
                                        const std::int32_t* spreads, const std::int32_t* untyped) {
    const Panels& panels = job.panels;
    Real misplaced = real_of(kStepPlanes < kPlanes ? panels.scale_from_plane(kStepPlanes)[step] : 0);
    if constexpr (kLanePlanes < kPlanes) {
      misplaced = misplaced + to_real(hn::LoadU(kInts, panels.scale_from_plane(kLanePlanes) + first_lane));
    }
    const Int lanes_lost =
        kLaneLevels < kLanePlanes ? hn::LoadU(kInts, panels.scale_from_plane(2) + first_lane) : int_of(0);
    const std::int32_t step_lost = kStepLevels < kStepPlanes ? panels.scale_from_plane(2)[step] : 0;
    Verdict verdict = Verdict::start();
    for (int split = 0; split < job.splits; ++split) {
      Int typed = int_of(job.parent.all[split]);
      if constexpr (kLaneLevels < kLanePlanes) typed = typed - hn::Load(kInts, untyped + split * kPackLanes);
      Accuracy bound = Accuracy::start({typed}, {});
      bound.spread = hn::Load(kInts, spreads + split * kPackLanes);
      const std::int32_t scale = job.parent.scale[split];
      const Int typed_scale = int_of(step_lost > 0 ? std::max(scale - step_lost, 0) : scale) - lanes_lost;
      verdict.add(bound.finish(typed_scale, {}, split, misplaced), job.cutoffs[split]);
    }
    return bits_of(verdict.finish(job.cutoffs[job.splits]) >= real_of(0));
  }
};

template <int kPlanes, bool kThirdIsMissing>
WordKernels kernels_for() {
  std::vector tiers = {Tier<kPlanes, false, 1, 1>::kTier, Tier<kPlanes, false, 2, 1>::kTier,
                       Tier<kPlanes, false, 2, 2>::kTier};
  if constexpr (kPlanes == 3) {
    tiers.insert(tiers.end(), {Tier<3, kThirdIsMissing, 3, 2>::kTier, Tier<3, kThirdIsMissing, 3, 3>::kTier});
  }
  return {kPackLanes,          HWY_TARGET == HWY_AVX3_DL, hwy::TargetName(HWY_TARGET),
          &transpose<kPlanes>, &find_margins<kPlanes>,    tiers};
}

}  // namespace

WordKernels target_word_kernels(ThirdPlane third) {
  if (third == ThirdPlane::none) return kernels_for<2, false>();
  return third == ThirdPlane::missing ? kernels_for<3, true>() : kernels_for<3, false>();
}

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace episweep {

HWY_EXPORT(target_word_kernels);

WordKernels choose_word_kernels(ThirdPlane third) { return HWY_DYNAMIC_DISPATCH(target_word_kernels)(third); }

}  // namespace episweep
#endif
