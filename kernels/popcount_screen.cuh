#pragma once

#include "kernels/interleaved.cuh"
#include "kernels/popcount_tables.cuh"
#include "kernels/work_items.cuh"

namespace episweep::kernels {

struct ScreenInput {
  Strata strata;
  Genotypes genotypes;
  BoundConstants constants;
  const std::int32_t* everyone;    // [split][channel, then scale], over all training subjects
  const std::int32_t* lost_scale;  // [position]
  const float* cutoffs;
  std::uint32_t* overflow_memory;  // null where the folds' tables fit in shared memory
  int folds;
  int repeats;
  bool has_missing_plane;
};

// One thread's screen of one combination. It takes the prefix's cells in turn: it counts the cell's subjects
// in each fold, subtracts those from their total, and adds the training cells to each fold's bound.
template <BoundKind kKind, int kPlanes>
class PopcountScreen {
  static constexpr int kCounts = channels_of(kKind).counts;
  static constexpr int kGroups = channels_of(kKind).groups();
  static constexpr int kWidth = channels_of(kKind).size();
  using Counts = Tally<kWidth, kPlanes>;

 public:
  static constexpr int kWordsPerFold = Interleaved<Counts>::kWords + Interleaved<Bound<kKind>>::kWords;

  __device__ PopcountScreen(const ScreenInput& input, const Placement& placement, std::uint32_t* memory)
      : input_(input),
        tile_(*placement.tile),
        step_(placement.step),
        lane_(placement.lane),
        held_out_{memory},
        bounds_{memory + input.folds * Interleaved<Counts>::kWords * kWarpSize} {}

  __device__ bool passes() const {
    std::int64_t lost = 0;
    int cells = 1;
    for (int depth = -1; depth < tile_.prefix_size; ++depth) {
      const int position = depth < 0 ? lane_ : tile_.position(step_, depth);
      if (depth >= 0) cells *= levels_at(depth);
      if (cells > kMaxPrefixCells) return true;
      lost += input_.lost_scale[position];
    }
    Verdict verdict = Verdict::start();
    for (int first = 0; first < input_.repeats * input_.folds; first += input_.folds) {
      start_bounds(first);
      for (int cell = 0; cell < cells; ++cell) add_cell(first, cell);
      for (int fold = 0; fold < input_.folds; ++fold) {
        const int split = first + fold;
        const auto scale = static_cast<Int>(larger<std::int64_t>(everyone(split)[kWidth] - lost, 0));
        verdict.add(bounds_.get(fold).finish(scale, input_.constants, split), input_.cutoffs[split]);
      }
    }
    return verdict.finish(input_.cutoffs[input_.repeats * input_.folds]) >= 0;
  }

 private:
  __device__ const std::int32_t* everyone(int split) const { return input_.everyone + split * (kWidth + 1); }

  __device__ int levels_at(int depth) const {
    return input_.genotypes.variables[input_.genotypes.variable_at[tile_.position(step_, depth)]].levels;
  }

  // The occupied slots that `select(depth, code word)` keeps for every variable of the prefix.
  template <typename Select>
  __device__ std::uint32_t members(int word, Select select) const {
    std::uint32_t bits = input_.strata.occupied[word];
    for (int depth = 0; depth < tile_.prefix_size; ++depth) {
      bits &= select(depth, input_.strata.code(word, tile_.position(step_, depth)));
    }
    return bits;
  }

  // Calls `visit(fold, training counts)` for the folds of the repeat that starts at split `first`.
  template <typename Select, typename Visit>
  __device__ void for_each_training_set(int first, Select select, Visit visit) const {
    const Strata& strata = input_.strata;
    const auto selected = [&](int word) { return members(word, select); };
    Counts total = Counts::zero();
    for (int fold = 0; fold < input_.folds; ++fold) {
      const int stratum = (first + fold) * kGroups;
      Counts counts = Counts::zero();
      for (int group = 0; group < 2 * kCounts; ++group) {
        count_stratum(strata, stratum + group, lane_, selected, strata.class_weights[group % 2], group / 2,
                      counts);
      }
      if constexpr (channels_of(kKind).has_sum && !channels_of(kKind).sum_differs_by_split) {
        sum_strata(strata, stratum, stratum + kGroups, lane_, selected, strata.sum_weights, counts);
      }
      held_out_.set(fold, counts);
      total += counts;
    }
    for (int fold = 0; fold < input_.folds; ++fold) {
      Counts training = total;
      training -= held_out_.get(fold);
      if constexpr (channels_of(kKind).sum_differs_by_split) {
        sum_strata(strata, first * kGroups, (first + input_.folds) * kGroups, lane_, selected,
                   strata.sum_weights + std::int64_t{fold} * strata.words * kWarpSize, training);
      }
      visit(fold, training);
    }
  }

  __device__ void start_bounds(int first) const {
    if (input_.has_missing_plane) {
      const auto typed = [](int, const CodeWord& word) { return ~word.with_code(kMissingCode); };
      for_each_training_set(first, typed, [&](int fold, const Counts& training) {
        CellSums<kWidth> all = training.with[0];
        all -= training.of_code(kMissingCode);
        bounds_.set(fold, Bound<kKind>::start(all, input_.constants));
      });
      return;
    }
    for (int fold = 0; fold < input_.folds; ++fold) {
      CellSums<kWidth> all;
      for (int channel = 0; channel < kWidth; ++channel)
        all.channel[channel] = everyone(first + fold)[channel];
      bounds_.set(fold, Bound<kKind>::start(all, input_.constants));
    }
  }

  __device__ void add_cell(int first, int cell) const {
    int codes = 0;  // two bits for each variable of the prefix
    for (int depth = 0; depth < tile_.prefix_size; ++depth) {
      codes |= cell % levels_at(depth) << (2 * depth);
      cell /= levels_at(depth);
    }
    const auto in_cell = [codes](int depth, const CodeWord& word) {
      return word.with_code(codes >> (2 * depth));
    };
    for_each_training_set(first, in_cell, [&](int fold, const Counts& training) {
      Bound<kKind> bound = bounds_.get(fold);
      for (int code = 0; code <= kPlanes; ++code) {
        if (code != kMissingCode || !input_.has_missing_plane)
          bound.add(training.of_code(code), input_.constants);
      }
      bounds_.set(fold, bound);
    });
  }

  const ScreenInput& input_;
  const Tile& tile_;
  int step_;
  int lane_;
  Interleaved<Counts> held_out_;
  Interleaved<Bound<kKind>> bounds_;
};

// Queues the combinations that may reach a cutoff.
template <BoundKind kKind, int kPlanes>
__global__ void popcount_screen(ScreenInput input, WorkItems items, CandidateQueue queue) {
  using Screen = PopcountScreen<kKind, kPlanes>;
  const int warp_words = input.folds * Screen::kWordsPerFold * kWarpSize;
  std::uint32_t* memory = input.overflow_memory != nullptr
                              ? input.overflow_memory + warp_in_grid() * warp_words
                              : block_shared_words + warp_in_block() * warp_words;
  items.queue_if(queue, [&](const Placement& placement) {
    return placement.is_unscreened(input.lost_scale) ||
           Screen(input, placement, memory + lane_in_warp()).passes();
  });
}

}  // namespace episweep::kernels
