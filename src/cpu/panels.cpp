#include "cpu/panels.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <vector>

namespace episweep {
namespace {

// Transposes both 32 x 32 bit matrices that lie side by side in the words.
void transpose_halves(std::array<std::uint64_t, 32>& words) {
  std::uint64_t mask = 0x0000ffff0000ffff;
#pragma GCC unroll 5
  for (int shift = 16; shift > 0; shift /= 2, mask ^= mask << shift) {
    for (int block = 0; block < 32; block += 2 * shift) {
      for (int i = block; i < block + shift; ++i) {
        const std::uint64_t difference = ((words[i] >> shift) ^ words[i + shift]) & mask;
        words[i + shift] ^= difference;
        words[i] ^= difference << shift;
      }
    }
  }
}

}  // namespace

Panels::Panels(const Problem& problem, const ScreenWeights& weights, int pack_lanes)
    : pack_lanes_(pack_lanes),
      planes_(weights.planes()),
      panel_words_(static_cast<std::size_t>(problem.study().subjects + 1) * pack_lanes) {
  const int panels = (problem.size() + lanes() - 1) / lanes();
  words_.resize(panels * panel_words_);
  for (std::vector<std::int32_t>& scales : scale_from_plane_) {
    scales = weights.lost_scale;
    scales.resize(static_cast<std::size_t>(panels) * lanes());
  }
  tbb::parallel_for(0, panels, [&](int panel) { fill(problem, weights, panel); });
}

// Missing calls are already in the lost scale.
void Panels::weigh_plane(const Variable& variable, int level, const ScreenWeights& weights, int position,
                         int plane) {
  std::int32_t scale = 0;
  variable.for_each_in(level, [&](int s) { scale += weights.scale[s]; });
  for (int first = 1; first <= plane; ++first) scale_from_plane_[first - 1][position] += scale;
}

void Panels::fill(const Problem& problem, const ScreenWeights& weights, int panel) {
  const int subjects = problem.study().subjects;
  const std::size_t words = problem.at(0).words();
  std::vector<std::uint64_t> by_bit(kUnitsPerRow * words);
  for (int lane = 0; lane < pack_lanes_; ++lane) {
    std::ranges::fill(by_bit, 0);
    for (int pack = 0; pack < kUnitsPerRow / planes_; ++pack) {
      const int position = panel * lanes() + pack * pack_lanes_ + lane;
      if (position >= problem.size() || weights.lost_scale[position] == kUnscreened) continue;
      const Variable& variable = problem.at(position);
      for (int index = 0; const int state : counted_states(variable)) {
        const int plane = state == variable.levels() ? 2 : index++;
        if (plane > 0 && state < variable.levels()) weigh_plane(variable, state, weights, position, plane);
        variable.select(state, std::span(by_bit).subspan(bit_of_unit(pack * planes_ + plane) * words, words));
      }
    }
    std::uint32_t* column = &words_[panel * panel_words_ + lane];
    for (std::size_t word = 0; word < words; ++word) {
      std::array<std::uint64_t, kUnitsPerRow> block{};
      for (int bit = 0; bit < kUnitsPerRow; ++bit) block[bit] = by_bit[bit * words + word];
      transpose_halves(block);
      for (std::size_t i = 0; i < std::min<std::size_t>(64, subjects - 64 * word); ++i) {
        column[(64 * word + i) * pack_lanes_] = static_cast<std::uint32_t>(block[i % 32] >> (i & 32));
      }
    }
  }
}

}  // namespace episweep
