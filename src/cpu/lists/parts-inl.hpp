// Counts a prefix's parts in a panel, and derives the prefix's cells from them.
#if defined(EPISWEEP_CPU_PARTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef EPISWEEP_CPU_PARTS_INL
#undef EPISWEEP_CPU_PARTS_INL
#else
#define EPISWEEP_CPU_PARTS_INL
#endif

#include "cpu/lists/list_kernels.hpp"
#include "cpu/lists/sum-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace episweep::HWY_NAMESPACE {

template <BoundKind kKind, int kPlanes>
struct PartTables {
  static constexpr Channels kChannels = channels_of(kKind);
  static constexpr int kWidth = kChannels.size();
  static constexpr int kEntry = kPlanes * kWidth * kPackLanes;
  using Counts = CellSums<kWidth>;

  struct Planes {
    Counts plane[kPlanes];
  };

  static int packs(const PanelJob& job) { return (job.lanes + kPackLanes - 1) / kPackLanes; }

  static void grow(LaneTable& table, std::size_t size) {
    if (table.size() < size) table.resize(size);
  }

  HWY_INLINE static Planes load(const std::int32_t* entry) {
    Planes planes;
    for (int i = 0; i < kPlanes * kWidth; ++i) {
      planes.plane[i / kWidth].channel[i % kWidth] = hn::Load(kInts, entry + i * kPackLanes);
    }
    return planes;
  }

  HWY_INLINE static void store(const Planes& planes, std::int32_t* entry) {
    for (int i = 0; i < kPlanes * kWidth; ++i) {
      hn::Store(planes.plane[i / kWidth].channel[i % kWidth], kInts, entry + i * kPackLanes);
    }
  }

  // `job.parts` is [part], for the totals of one pack at a time, and then [pack][entry].
  static std::ptrdiff_t pack_size(const Prefix& prefix) { return std::ssize(prefix.list_of_entry) * kEntry; }

  HWY_NOINLINE static void count_parts(const PanelJob& job, const Prefix& prefix) {
    const PanelSlice<kPlanes, kWidth * kPackLanes> slice{job.panels.rows(job.panel), packs(job) * kPlanes,
                                                         pack_size(prefix)};
    grow(job.parts, prefix.parts() * kEntry + (kUnitsPerRow + kPlanes - 1) / kPlanes * slice.pack_size);
    std::int32_t* out = &job.parts[prefix.parts() * kEntry];
    for (int channel = 0; channel < kWidth; ++channel) clear(slice, out + channel * kPackLanes);
    for (const int list : std::span(prefix.list_of_entry).subspan(1)) {
      count_entry(job, prefix, slice, list, out += kEntry);
    }
  }

  template <typename Slice>
  HWY_INLINE static void count_entry(const PanelJob& job, const Prefix& prefix, const Slice& slice, int list,
                                     std::int32_t* out) {
    const std::uint32_t* subjects = prefix.rows.data();
    const std::uint32_t* starts = &prefix.starts[list];
    if constexpr (kChannels.is_tallied()) {
      tally_classes(slice, subjects, starts, job.weights, out);
    } else {
      const Word class_weights = hn::Set(kWords, std::bit_cast<std::uint32_t>(job.weights.class_weights));
      for (int channel = 0; channel < kChannels.counts; ++channel) {
        count_classes(slice, subjects, starts + 2 * channel, class_weights, out + channel * kPackLanes);
      }
      if constexpr (kChannels.has_sum) {
        // A sum that differs by split is taken over all folds, and is that of the training subjects.
        const int split = kChannels.sum_differs_by_split ? list % prefix.strata / kChannels.groups() : 0;
        const int folds = kChannels.sum_differs_by_split ? job.study.folds : 1;
        starts -= split * kChannels.groups();
        sum_subjects(slice, subjects + starts[0], subjects + starts[folds * kChannels.groups()],
                     job.weights.sum_weights_of(split), out + kChannels.counts * kPackLanes);
      }
    }
  }

  // The counted parts of one pack. A template argument of 0 is taken from the prefix.
  template <int kLevels, int kCountedStates>
  class Parts {
   public:
    HWY_INLINE Parts(const PanelJob& job, const Prefix& prefix, const LaneTable* parent, int pack)
        : parent_cells_(parent != nullptr ? prefix.parent_cells : 0),
          levels_(prefix.levels),
          counted_states_(prefix.counted_states),
          entry_of_(prefix.entry_of.data()),
          parts_(prefix.parts()),
          parent_(parent != nullptr ? &(*parent)[pack * job.study.splits() * parent_cells_ * kEntry]
                                    : nullptr),
          totals_(job.parts.data()),
          entries_(totals_ + parts_ * kEntry + pack * pack_size(prefix)) {
      for (std::ptrdiff_t part = 0, folds = job.study.folds; part < parts_; ++part) {
        Planes total = held_out(0, part);
        for (std::ptrdiff_t fold = 1; fold < folds; ++fold) {
          const Planes next = held_out(fold, part);
          for (int p = 0; p < kPlanes; ++p) total.plane[p] += next.plane[p];
        }
        store(total, totals_ + part * kEntry);
      }
    }

    HWY_INLINE Planes training(std::ptrdiff_t split, std::ptrdiff_t part) const {
      Planes planes = load(totals_ + part * kEntry);
      const Planes fold = held_out(split, part);
      for (int p = 0; p < kPlanes; ++p) {
        planes.plane[p] -= fold.plane[p];
        if constexpr (kChannels.sum_differs_by_split)
          planes.plane[p].channel[kWidth - 1] = fold.plane[p].sum();
      }
      return planes;
    }

    // The subjects of the prefix's cells in the lanes' last plane.
    HWY_INLINE Counts in_last_plane(std::ptrdiff_t split) const {
      Counts all = Counts::zero();
      for (std::ptrdiff_t cell = 0; cell < parent_cells_; ++cell) {
        all += load(parent_ + (split * parent_cells_ + cell) * kEntry).plane[kPlanes - 1];
        if (counted_states() == levels())
          all -= training(split, (cell + 1) * counted_states() - 1).plane[kPlanes - 1];
      }
      return all;
    }

    template <typename Visit>
    HWY_INLINE void for_each_cell(std::ptrdiff_t split, Visit visit) const {
      for (std::ptrdiff_t cell = 0; cell < parent_cells_; ++cell) {
        Planes commonest = load(parent_ + (split * parent_cells_ + cell) * kEntry);
        for (int state = 0; state < counted_states(); ++state) {
          const Planes part = training(split, cell * counted_states() + state);
          for (int p = 0; p < kPlanes; ++p) commonest.plane[p] -= part.plane[p];
          if (state + 1 < levels()) visit(cell * levels() + state + 1, part);
        }
        visit(cell * levels(), commonest);
      }
    }

   private:
    HWY_INLINE Planes held_out(std::ptrdiff_t split, std::ptrdiff_t part) const {
      return load(entries_ + entry_of_[split * parts_ + part] * kEntry);
    }
    HWY_INLINE int levels() const { return kLevels > 0 ? kLevels : levels_; }
    HWY_INLINE int counted_states() const { return kCountedStates > 0 ? kCountedStates : counted_states_; }

    int parent_cells_;
    int levels_;
    int counted_states_;
    const std::size_t* entry_of_;
    std::ptrdiff_t parts_;
    const std::int32_t* parent_;
    std::int32_t* totals_;
    const std::int32_t* entries_;
  };
};

}  // namespace episweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
