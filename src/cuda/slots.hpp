#pragma once

#include <cstdint>
#include <vector>

#include "screen/weights.hpp"

namespace episweep::gpu {

// The host's side of kernels::Strata: the subjects sorted by split and group, once for each repeat.
struct Slots {
  Slots(const Study& study, const ScreenWeights& weights);

  std::vector<std::int32_t> subject_in_slot;  // negative for padding
  std::vector<std::uint32_t> occupied;
  std::vector<std::int32_t> first_word;
  std::vector<std::int32_t> sum_weights;
  std::vector<std::int32_t> everyone;  // [split][channel, then scale], over all training subjects
};

}  // namespace episweep::gpu
