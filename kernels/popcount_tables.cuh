#pragma once

#include <array>

#include "kernels/genotypes.cuh"
#include "kernels/lanes.cuh"

namespace episweep::kernels {

// The subjects sorted into *slots* by split and group. Each such stratum starts a new word of 32 slots.
struct Strata {
  const CodeWord* codes;            // [word][position]
  const std::uint32_t* occupied;    // [word]
  const std::int32_t* first_word;   // [split][group], then the end
  const std::int32_t* sum_weights;  // [slot], or [held-out fold][slot]
  std::array<std::int32_t, 2> class_weights;
  int positions;
  int words;

  __device__ CodeWord code(int word, int position) const {
    return codes[std::int64_t{word} * positions + position];
  }
};

// The channels of some subjects: all of them, those with the lane's low bit, its high bit, and both.
template <int kWidth, int kPlanes>
struct Tally {
  CellSums<kWidth> with[kPlanes + 1];

  __device__ static Tally zero() {
    Tally tally;
    for (CellSums<kWidth>& cell : tally.with) cell = CellSums<kWidth>::zero();
    return tally;
  }

  __device__ void operator+=(const Tally& other) {
    for (int i = 0; i <= kPlanes; ++i) with[i] += other.with[i];
  }
  __device__ void operator-=(const Tally& other) {
    for (int i = 0; i <= kPlanes; ++i) with[i] -= other.with[i];
  }

  // The subjects that have one code of the lane's variable.
  __device__ CellSums<kWidth> of_code(int code) const {
    if (code == 0) {
      CellSums<kWidth> rest = with[0];
      rest -= with[1];
      rest -= of_one_bit(2);
      return rest;
    }
    return code == 3 ? with[kPlanes] : of_one_bit(code);
  }

 private:
  __device__ CellSums<kWidth> of_one_bit(int code) const {
    CellSums<kWidth> cell = with[code];
    if constexpr (kPlanes == 3) cell -= with[3];
    return cell;
  }
};

__device__ inline std::uint32_t bits_of(const CodeWord& word, int which) {
  return ((which & 1) != 0 ? word.low : ~0U) & ((which & 2) != 0 ? word.high : ~0U);
}

// Adds one stratum's subjects to a count channel. `members(word)` selects them, alike for the whole warp.
template <int kWidth, int kPlanes, typename Members>
__device__ void count_stratum(const Strata& strata, int stratum, int lane, Members members, int weight,
                              int channel, Tally<kWidth, kPlanes>& tally) {
  int counts[kPlanes + 1] = {};
  for (int word = strata.first_word[stratum]; word < strata.first_word[stratum + 1]; ++word) {
    const std::uint32_t selected = members(word);
    if (selected == 0) continue;
    const CodeWord code = strata.code(word, lane);
    for (int i = 0; i <= kPlanes; ++i) counts[i] += popcount(selected & bits_of(code, i));
  }
  for (int i = 0; i <= kPlanes; ++i) tally.with[i].channel[channel] += counts[i] * weight;
}

// Adds the subjects of a range of strata to the sum channel.
template <int kWidth, int kPlanes, typename Members>
__device__ void sum_strata(const Strata& strata, int first, int end, int lane, Members members,
                           const std::int32_t* weights, Tally<kWidth, kPlanes>& tally) {
  for (int word = strata.first_word[first]; word < strata.first_word[end]; ++word) {
    const CodeWord code = strata.code(word, lane);
    for (std::uint32_t selected = members(word); selected != 0; selected &= selected - 1) {
      const int bit = lowest_bit(selected);
      const std::int32_t weight = weights[std::int64_t{word} * kWarpSize + bit];
      for (int i = 0; i <= kPlanes; ++i) {
        tally.with[i].channel[kWidth - 1] += ((bits_of(code, i) >> bit) & 1) != 0 ? weight : 0;
      }
    }
  }
}

}  // namespace episweep::kernels
