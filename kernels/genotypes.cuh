#pragma once

#include "kernels/primitives.cuh"

namespace episweep::kernels {

// A Variable on the device.
struct PackedVariable {
  std::int64_t first_word;
  int planes;
  int levels;
  int states;
  int commonest_level;
};

// The variables in input order, with subjects in input order.
struct Genotypes {
  const PackedVariable* variables;
  const std::uint64_t* bits;
  const std::int32_t* variable_at;  // [position]
  int size;
  int words;

  __device__ int state(const PackedVariable& variable, int subject) const {
    int state = 0;
    for (int plane = 0; plane < variable.planes; ++plane) {
      const std::uint64_t word = bits[variable.first_word + std::int64_t{plane} * words + subject / 64];
      state |= static_cast<int>((word >> (subject % 64)) & 1) << plane;
    }
    return state;
  }

  // Bit `plane` of the states of subjects 32 x `word` to 32 x `word` + 31.
  __device__ std::uint32_t get_plane_word(const PackedVariable& variable, int plane, int word) const {
    const std::uint64_t pair = bits[variable.first_word + std::int64_t{plane} * words + word / 2];
    return static_cast<std::uint32_t>(pair >> (word % 2 * 32));
  }
};

// The two-bit codes of 32 subjects: 0 for the commonest level, 1 to 3 for the others, and 3 for missing.
struct alignas(8) CodeWord {
  std::uint32_t low;
  std::uint32_t high;

  __device__ std::uint32_t with_code(int code) const {
    return ((code & 1) != 0 ? low : ~low) & ((code & 2) != 0 ? high : ~high);
  }
};

inline constexpr int kMissingCode = 3;

EPISWEEP_HD inline int encode_state(int state, int level_count, int modal_level) {
  if (state == level_count) return kMissingCode;
  if (state == modal_level) return 0;
  return state < modal_level ? state + 1 : state;
}

// Writes `codes[word][position]` with the subjects in the order of their slots, a warp to each code word.
static __global__ void arrange_codes(Genotypes genotypes, const std::int32_t* subject_in_slot, int words,
                                     CodeWord* codes) {
  for (std::int64_t i = warp_in_grid(); i < std::int64_t{words} * genotypes.size; i += warps_in_grid()) {
    const std::int64_t position = i / words;
    const std::int64_t word = i % words;
    const PackedVariable variable = genotypes.variables[genotypes.variable_at[position]];
    const int subject = subject_in_slot[word * kWarpSize + lane_in_warp()];
    const int state = subject < 0 ? variable.commonest_level : genotypes.state(variable, subject);
    const int code = encode_state(state, variable.levels, variable.commonest_level);
    const CodeWord code_word{ballot((code & 1) != 0), ballot((code & 2) != 0)};
    if (lane_in_warp() == 0) codes[word * genotypes.size + position] = code_word;
  }
}

}  // namespace episweep::kernels
