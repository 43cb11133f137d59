#pragma once

#include <array>

#include "kernels/genotypes.cuh"
#include "kernels/tensor/layout.hpp"

namespace episweep::kernels {

// The genotypes by subject, with one more subject whose bits are 0 for padding. A *chunk* of 32 panels is 8
// words: bit i of word j belongs to position j of panel i.
struct SubjectMatrix {
  static constexpr int kChunkPanels = 32;

  std::uint32_t* words;  // [subject][chunk][position in group]
  int chunk_count;
  int subject_count;
  ThirdPlane third_plane;

  __device__ std::uint32_t& get_word(int subject, int chunk, int position) const {
    return words[(std::int64_t{subject} * chunk_count + chunk) * kGroupSize + position];
  }
};

// Afterwards bit i of word j is what bit j of word i was.
__device__ inline void transpose_bits(std::array<std::uint32_t, 32>& words) {
  unrolled<5>([&](int level) {
    const int shift = 16 >> level;
    const std::uint32_t low = 0xffffffffU / ((1U << shift) + 1);
    unrolled<32>([&](int i) {
      if ((i & shift) != 0) return;
      const std::uint32_t first = words[i];
      const std::uint32_t second = words[i + shift];
      words[i] = (first & low) | (second << shift & ~low);
      words[i + shift] = (first >> shift & low) | (second & ~low);
    });
  });
}

// The subjects 32 x `word` to 32 x `word` + 31 that have a code of `arrange_codes`, other than missing.
__device__ inline std::uint32_t select_level(const Genotypes& genotypes, int position, int code, int word) {
  if (position >= genotypes.size || word >= 2 * genotypes.words) return 0;
  const PackedVariable variable = genotypes.variables[genotypes.variable_at[position]];
  if (code >= variable.levels) return 0;
  const int level = code == 0 ? variable.commonest_level : code - (code <= variable.commonest_level ? 1 : 0);
  std::uint32_t bits = ~0U;
  EPISWEEP_KEEP_LOOP
  for (int plane = 0; plane < variable.planes; ++plane) {
    bits &= genotypes.get_plane_word(variable, plane, word) ^ ((level >> plane & 1) != 0 ? 0 : ~0U);
  }
  return bits;
}

// A warp takes one chunk of 128 subjects.
static __global__ void transpose_genotypes(Genotypes genotypes, SubjectMatrix matrix) {
  const int plane_count = get_plane_count(matrix.third_plane);
  const int first_code = needs_margins(matrix.third_plane) ? 1 : 0;
  const int block_count = matrix.subject_count / 128 + 1;
  const int position = lane_in_warp() / 4;
  for (std::int64_t item = warp_in_grid(); item < std::int64_t{block_count} * matrix.chunk_count;
       item += warps_in_grid()) {
    const auto chunk = static_cast<int>(item / block_count);
    const int word = static_cast<int>(item % block_count) * 4 + lane_in_warp() % 4;
    std::array<std::uint32_t, 32> words;
    unrolled<32>([&](int i) {
      const int panel = chunk * SubjectMatrix::kChunkPanels + i;
      words[i] = select_level(genotypes, panel / plane_count * kGroupSize + position,
                              first_code + panel % plane_count, word);
    });
    transpose_bits(words);
    unrolled<32>([&](int i) {
      const int subject = 32 * word + i;
      if (subject <= matrix.subject_count)
        matrix.get_word(subject, chunk, position) = subject < matrix.subject_count ? words[i] : 0;
    });
  }
}

}  // namespace episweep::kernels
