#pragma once

#include "cuda/runtime.cuh"
#include "cuda/slots.hpp"
#include "kernels/popcount_tables.cuh"
#include "search/problem.hpp"

namespace episweep::gpu {

// Owns the risk scores and folds in device memory, and hands kernels a view of them.
class DeviceStudy {
 public:
  DeviceStudy(const Problem& problem, Stream& stream) : view_(problem.study()) {
    view_.fold_of = stream.upload(problem.fold_of(), fold_of_);
    view_.positive = stream.upload(problem.risk().positive, positive_);
    view_.values = stream.upload(problem.risk().values, values_);
    view_.squares = stream.upload(problem.risk().squares, squares_);
    view_.latest_first = stream.upload(problem.risk().latest_first, latest_first_);
  }

  const Study& view() const { return view_; }

 private:
  Buffer<std::uint16_t> fold_of_;
  Buffer<std::uint8_t> positive_;
  Buffer<std::int64_t> values_;
  Buffer<std::int64_t> squares_;
  Buffer<TimeStep> latest_first_;
  Study view_;
};

// Fills `codes` with `word_count` words of slots for each position.
inline const kernels::CodeWord* arrange_codes(const kernels::Genotypes& genotypes,
                                              const std::int32_t* subject_in_slot, int word_count,
                                              Buffer<kernels::CodeWord>& codes, Stream& stream) {
  const std::int64_t count = std::int64_t{word_count} * genotypes.size;
  stream.launch("arrange the genotypes", kernels::arrange_codes, stream.shape_for_warps(count), genotypes,
                subject_in_slot, word_count, codes.reserve(count));
  return codes.data();
}

// What the popcount screen knows of the subjects.
class DeviceSlots {
 public:
  DeviceSlots(const Study& study, const ScreenWeights& screen_weights, Stream& stream)
      : weights(screen_weights), slots(study, weights), constants(weights.constants()) {
    strata.occupied = stream.upload(slots.occupied, occupied_);
    strata.first_word = stream.upload(slots.first_word, first_word_);
    strata.sum_weights = stream.upload(slots.sum_weights, sum_weights_);
    strata.class_weights = {weights.class_weights[0], weights.class_weights[1]};
    strata.words = static_cast<int>(slots.occupied.size());
    constants.variance_weights = stream.upload(weights.variance_weights, variance_weights_);
    subject_in_slot = stream.upload(slots.subject_in_slot, subject_in_slot_);
    everyone = stream.upload(slots.everyone, everyone_);
  }

  const ScreenWeights& weights;
  Slots slots;
  // These point to device memory.
  BoundConstants constants;
  kernels::Strata strata{};  // without the codes
  const std::int32_t* subject_in_slot = nullptr;
  const std::int32_t* everyone = nullptr;

 private:
  Buffer<std::uint32_t> occupied_;
  Buffer<std::int32_t> first_word_;
  Buffer<std::int32_t> sum_weights_;
  Buffer<float> variance_weights_;
  Buffer<std::int32_t> subject_in_slot_;
  Buffer<std::int32_t> everyone_;
};

}  // namespace episweep::gpu
