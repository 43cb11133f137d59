#pragma once

#include <array>

#include "kernels/candidate_queue.cuh"
#include "kernels/tensor/policies.cuh"
#include "search/tiles.hpp"

namespace episweep::kernels {

// Exact sums of weights. They are unsigned because partial sums may wrap; complete ones fit in an int32.
template <int kChannelCount>
struct ExactSums {
  std::array<std::uint32_t, kChannelCount> channels;

  __device__ void operator-=(const ExactSums& other) {
    unrolled<kChannelCount>([&](int i) { channels[i] -= other.channels[i]; });
  }
};

template <int kChannelCount>
__device__ std::array<float, kChannelCount> convert_cell(const ExactSums<kChannelCount>& sums) {
  std::array<float, kChannelCount> cell;
  unrolled<kChannelCount>(
      [&](int i) { cell[i] = static_cast<float>(static_cast<std::int32_t>(sums.channels[i])); });
  return cell;
}

template <typename Number>
__device__ std::array<Number, 1> convert_cell(const Number& value) {
  return {value};
}

// One variant's sums: over its modal level, then over each plane.
template <typename Value>
struct alignas(16) Margins {
  std::array<Value, 4> levels;
};

// The table of a row and a lane, within one cell of the prefix.
template <typename Value, ThirdPlane kThird>
struct PairTable {
  static constexpr int kPlanes = get_plane_count(kThird);

  std::array<std::array<Value, kPlanes>, kPlanes> counted;  // [row plane][lane plane]
  Margins<Value> row;                                       // both only if needs_margins(kThird)
  Margins<Value> lane;

  __device__ void operator-=(const PairTable& other) {
    unrolled<kPlanes * kPlanes>(
        [&](int i) { counted[i / kPlanes][i % kPlanes] -= other.counted[i / kPlanes][i % kPlanes]; });
    if constexpr (needs_margins(kThird)) {
      unrolled<kPlanes>([&](int i) { row.levels[i + 1] -= other.row.levels[i + 1]; });
      unrolled<kPlanes + 1>([&](int i) { lane.levels[i] -= other.lane.levels[i]; });
    }
  }

  // Adds every typed cell to the policy's state.
  template <typename Policy, typename State>
  __device__ void add_cells(State& state, const SplitLimit& limit) const {
    const auto add = [&](const Value& cell) { Policy::add_cell(state, convert_cell(cell), limit); };
    unrolled<kPlanes * kPlanes>([&](int i) { add(counted[i / kPlanes][i % kPlanes]); });
    if constexpr (needs_margins(kThird)) {
      Value both_modal = lane.levels[0];
      unrolled<kPlanes>([&](int i) {
        Value lane_modal = row.levels[i + 1];
        Value row_modal = lane.levels[i + 1];
        unrolled<kPlanes>([&](int j) {
          lane_modal -= counted[i][j];
          row_modal -= counted[j][i];
        });
        both_modal -= lane_modal;
        add(lane_modal);
        add(row_modal);
      });
      add(both_modal);
    }
  }
};

template <typename Number, std::size_t kCount>
__device__ void add_state(std::array<Number, kCount>& state, const std::array<Number, kCount>& other) {
  unrolled<kCount>([&](int i) { state[i] += other[i]; });
}

// Where a screen reports the pairs that pass, and what it needs to decide that.
struct ScreenOutput {
  const Tile* tiles;
  const std::int32_t* lost_scale;  // [position]
  int position_count;
  float lost_unit;           // from `lost_scale` to the units of the tables, rounded up
  const SplitLimit* limits;  // [split]
  int split_count;
  CandidateQueue queue;

  __device__ float get_lost(int position) const {
    return position >= 0 && position < position_count ? lost_unit * static_cast<float>(lost_scale[position])
                                                      : 0;
  }

  // Groups extend past a tile's edges, and `queue_unscreened` lists the combinations of unscreened variables.
  __device__ void push(int tile_index, int row, int lane) const {
    const Tile& tile = tiles[tile_index];
    const int step = row - tile.position(0, tile.prefix_size - 1);
    if (step < 0 || step >= tile.run || lane < tile.lane_begin || lane >= tile.lane_end_at(step)) return;
    if (lost_scale[row] != kUnscreened && lost_scale[lane] != kUnscreened)
      queue.push({tile_index, step, lane});
  }
};

}  // namespace episweep::kernels
