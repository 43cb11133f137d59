#include "cpu/lists/list_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/lists/list_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/lists/parts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {
namespace {

// Screening a prefix against a panel has two phases. First the panel's rows are added up for each part and
// fold. Then, one pack of lanes and one split at a time, the cells follow by subtraction, in registers.
template <BoundKind kKind, int kPlanes>
class Kernels {
  using Tables = PartTables<kKind, kPlanes>;
  using Counts = typename Tables::Counts;
  using Planes = typename Tables::Planes;
  template <int kLevels, int kCountedStates>
  using Parts = typename Tables::template Parts<kLevels, kCountedStates>;
  static constexpr int kWidth = Tables::kWidth;
  static constexpr int kEntry = Tables::kEntry;

 public:
  static void tabulate(const PanelJob& job, const Prefix& prefix, const LaneTable* parent, LaneTable& table) {
    Tables::count_parts(job, prefix);
    const int splits = job.study.splits();
    Tables::grow(table, Tables::packs(job) * splits * prefix.cells() * kEntry);
    std::int32_t* out = table.data();
    for (int pack = 0; pack < Tables::packs(job); ++pack) {
      Parts<0, 0> parts(job, prefix, parent, pack);
      for (int split = 0; split < splits; ++split, out += prefix.cells() * kEntry) {
        if (parent == nullptr) {
          Tables::store(parts.training(split, 0), out);
        } else {
          parts.for_each_cell(split, [&](std::ptrdiff_t cell, const Planes& planes)
                                         HWY_ATTR { Tables::store(planes, out + cell * kEntry); });
        }
      }
    }
  }

  static void screen(const PanelJob& job, const Prefix& prefix, const LaneTable& parent, const float* cutoffs,
                     const std::function<void(int)>& pass) {
    Tables::count_parts(job, prefix);
    // A variant's usual shapes get loops of constant length.
    constexpr int kWithMissing = kPlanes == 3 ? 3 : 0;
    auto* lead_of = &lead<0, 0>;
    if (prefix.levels == 3) lead_of = prefix.counted_states == 2 ? &lead<3, 2> : &lead<3, kWithMissing>;
    for (int pack = 0; pack < Tables::packs(job); ++pack) {
      const int first = job.panel * job.panels.lanes() + pack * kPackLanes;
      const int lanes = std::min(kPackLanes, job.lanes - pack * kPackLanes);
      const Int third = hn::LoadU(kInts, job.panels.scale_from_plane(2) + first);
      const Int lost = job.weights.third_plane == ThirdPlane::missing ? third : int_of(0);
      const auto passes = hn::Or(lead_of(job, prefix, parent, pack, lost, cutoffs) >= real_of(0),
                                 hn::RebindMask(kReals, third == int_of(kUnscreened)));
      for (std::uint32_t bits = bits_of(passes) & ((1U << lanes) - 1); bits != 0; bits &= bits - 1) {
        pass(first + std::countr_zero(bits));
      }
    }
  }

 private:
  HWY_INLINE static Counts broadcast(const std::int32_t* channels, std::ptrdiff_t stride) {
    Counts counts;
    for (int i = 0; i < kWidth; ++i) counts.channel[i] = int_of(channels[i * stride]);
    return counts;
  }

  // Not negative in the lanes of one pack that pass.
  template <int kLevels, int kCountedStates>
  HWY_FLATTEN static Real lead(const PanelJob& job, const Prefix& prefix, const LaneTable& parent, int pack,
                               Int lost_scale, const float* cutoffs) {
    const bool has_missing_plane =
        kPlanes == 3 && (kCountedStates == 3 || job.weights.third_plane == ThirdPlane::missing);
    const BoundConstants constants = job.weights.constants();
    const std::ptrdiff_t splits = job.study.splits();
    const std::ptrdiff_t cell_size = kWidth * splits;
    Parts<kLevels, kCountedStates> parts(job, prefix, &parent, pack);
    Verdict verdict = Verdict::start();
    for (int split = 0; split < splits; ++split) {
      const std::int32_t* totals = &prefix.totals[split];
      Counts typed = broadcast(totals + prefix.cells() * cell_size, splits);
      if (has_missing_plane) typed -= parts.in_last_plane(split);
      auto bound = Bound<kKind>::start(typed, constants);
      parts.for_each_cell(split, [&](std::ptrdiff_t cell, const Planes& planes) HWY_ATTR {
        Counts commonest = broadcast(totals + cell * cell_size, splits);
        for (int p = 0; p < kPlanes; ++p) {
          commonest -= planes.plane[p];
          if (p < 2 || !has_missing_plane) bound.add(planes.plane[p], constants);
        }
        bound.add(commonest, constants);
      });
      verdict.add(bound.finish(int_of(prefix.scale[split]) - lost_scale, constants, split), cutoffs[split]);
    }
    return verdict.finish(cutoffs[splits]);
  }
};

template <BoundKind kKind, int kPlanes>
constexpr ListKernels kScreen = {&Kernels<kKind, kPlanes>::tabulate, &Kernels<kKind, kPlanes>::screen};

}  // namespace

ListKernels target_list_kernels(const ScreenWeights& weights) {
  return with_screen_shape(weights, []<BoundKind kKind, int kPlanes>() { return kScreen<kKind, kPlanes>; });
}

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace episweep {

HWY_EXPORT(target_list_kernels);

ListKernels choose_list_kernels(const ScreenWeights& weights) {
  return HWY_DYNAMIC_DISPATCH(target_list_kernels)(weights);
}

}  // namespace episweep
#endif
