#pragma once

#include "kernels/tensor/layout.hpp"
#include "ptx.cuh"

// Products of one step of panels in shared memory. A `stride` is the distance between panels, in bytes.
namespace episweep::kernels {

inline constexpr int kHalfPanelBytes = kPanelBytes / 2;

// A wgmma matrix descriptor without swizzling has the address, the distance between the halves of a step, and
// that between panels, each in units of 16 bytes. This is its low word.
__device__ inline std::uint32_t get_descriptor_base(std::uint32_t offset) {
  return make_opaque((get_shared_address(offset) & 0x3ffff) / 16 + ((kHalfPanelBytes / 16) << 16));
}

__device__ inline std::uint64_t make_descriptor(std::uint32_t low_word, int stride) {
  return std::uint64_t{static_cast<std::uint32_t>(stride / 16)} << 32 | low_word;
}

// This lane's address for `load_matrices` of the A fragment whose 16 rows are two panels.
__device__ inline std::uint32_t get_a_fragment_address(std::uint32_t offset, int stride) {
  const int lane = lane_in_warp();
  return make_opaque(get_shared_address(offset) + lane / 8 % 2 * stride + lane / 16 * kHalfPanelBytes +
                     lane % 8 * 16);
}

// The same for the B fragments of two panels.
__device__ inline std::uint32_t get_b_fragments_address(std::uint32_t offset, int stride) {
  const int lane = lane_in_warp();
  return make_opaque(get_shared_address(offset) + lane / 16 * stride + lane % 16 * 16);
}

// With mma.sync, adds the product of each A fragment and kPanelCount panels to `counts`. `address` is from
// `get_b_fragments_address`.
template <std::size_t kFragmentCount, std::size_t kPanelCount>
__device__ void multiply_in_warp(std::array<std::array<Fragment, kPanelCount>, kFragmentCount>& counts,
                                 const std::array<Fragment, kFragmentCount>& rows, std::uint32_t address,
                                 int stride, bool accumulate) {
  unrolled<(kPanelCount + 1) / 2>([&](int pair) {
    // An odd last panel is loaded twice.
    const bool has_second = 2 * pair + 1 < static_cast<int>(kPanelCount);
    const Fragment columns =
        load_matrices(address + (2 * pair - (has_second ? 0 : lane_in_warp() / 16)) * stride);
    unrolled<2 * kFragmentCount>([&](int i) {
      if (i % 2 == 1 && !has_second) return;
      Fragment& sums = counts[i / 2][2 * pair + i % 2];
      sums = mma_and_popcount(rows[i / 2], {columns[i % 2 * 2], columns[i % 2 * 2 + 1]},
                              accumulate ? sums : Fragment{});
    });
  });
}

// Block tiles are numbered in bands, so that those in flight at one time share their operands in L2.
struct BlockTile {
  int row;
  int lane;

  __device__ static BlockTile locate(int index, int row_tile_count, int lane_tile_count) {
    constexpr int kBandRows = 16;
    const int first_row = index / (kBandRows * lane_tile_count) * kBandRows;
    const int row_count = row_tile_count - first_row < kBandRows ? row_tile_count - first_row : kBandRows;
    const int index_in_band = index - first_row * lane_tile_count;
    return {first_row + index_in_band % row_count, index_in_band / row_count};
  }
};

}  // namespace episweep::kernels
