#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "cpu/aligned.hpp"
#include "cpu/lists/prefix.hpp"
#include "cpu/panels.hpp"

namespace episweep {

// The channels of a prefix's cells within each plane of a panel's lanes:
// [pack][split][cell][plane][channel][lane].
using LaneTable = AlignedVector<std::int32_t>;

// One panel, up to the last lane that is wanted of it.
struct PanelJob {
  const Study& study;
  const ScreenWeights& weights;
  const Panels& panels;
  int panel;
  int lanes;
  LaneTable& parts;  // scratch
};

// The SIMD code of the list screen, for the best instruction set that this processor has.
struct ListKernels {
  // The training table of a prefix, from that of its parent. The empty prefix has no parent.
  void (*tabulate)(const PanelJob& job, const Prefix& prefix, const LaneTable* parent, LaneTable& table);
  // Calls `pass` with the position of each lane whose combination with the prefix may reach a cutoff.
  // `pass` may raise the cutoffs.
  void (*screen)(const PanelJob& job, const Prefix& prefix, const LaneTable& parent, const float* cutoffs,
                 const std::function<void(int)>& pass);
};

ListKernels choose_list_kernels(const ScreenWeights& weights);

}  // namespace episweep
