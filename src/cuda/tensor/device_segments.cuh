#pragma once

#include "cuda/gpu_screen.hpp"
#include "cuda/runtime.cuh"
#include "cuda/tensor/segment_plan.hpp"
#include "kernels/tensor/large_cohort_product.cuh"

namespace episweep::gpu {

// Calls `action.template operator()<instructions>()`.
template <typename Action>
auto with_instruction_set(kernels::InstructionSet instructions, Action action) {
  if (instructions == kernels::InstructionSet::wgmma)
    return action.template operator()<kernels::InstructionSet::wgmma>();
  return action.template operator()<kernels::InstructionSet::mma>();
}

// What a tensor-core screen knows of the subjects, on the host and on one device.
class DeviceSegments {
 public:
  DeviceSegments(const Problem& problem, int searched_order, const ScreenWeights& screen_weights,
                 GpuScreen screen, Stream& stream)
      : spec(get_spec(screen)),
        study(problem.study()),
        order(searched_order),
        weights(problem, order, screen_weights, !spec.is_for_large_cohorts),
        plan(study, weights, order, spec.is_for_large_cohorts),
        plane_count(kernels::get_plane_count(weights.third_plane)),
        stage_steps(spec.is_for_large_cohorts ? get_product_stage_steps(spec.instructions) : 1) {
    layout.segments = stream.upload(plan.segments, segments_);
    layout.first_segment = stream.upload(plan.first_segment, first_segment_);
    layout.subject_in_slot = stream.upload(plan.subject_in_slot, subject_in_slot_);
    layout.occupied = stream.upload(plan.occupied, occupied_);
    split_of_segment = stream.upload(plan.split_of_segment, split_of_segment_);
  }

  int get_channel_count() const { return static_cast<int>(weights.channels.size()); }
  // Otherwise one set of operands, with all subjects, serves every tile.
  bool compacts_subjects() const { return spec.is_for_large_cohorts && order > 2; }
  bool packs_sums() const { return weights.kind == BoundKind::accuracy; }

  const GpuScreenSpec& spec;
  const Study& study;
  const int order;
  const TensorWeights weights;
  const SegmentPlan plan;
  const int plane_count;
  const int stage_steps;
  // These point to device memory.
  kernels::SlotLayout layout{};  // without the codes
  const std::int32_t* split_of_segment = nullptr;

 private:
  static int get_product_stage_steps(kernels::InstructionSet instructions) {
    using enum kernels::InstructionSet;
    return instructions == wgmma ? kernels::ProductShape<wgmma>::kStageSteps
                                 : kernels::ProductShape<mma>::kStageSteps;
  }

  Buffer<kernels::Segment> segments_;
  Buffer<std::int32_t> first_segment_;
  Buffer<std::int32_t> subject_in_slot_;
  Buffer<std::uint32_t> occupied_;
  Buffer<std::int32_t> split_of_segment_;
};

}  // namespace episweep::gpu
