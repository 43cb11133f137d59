#pragma once

#include "kernels/tensor/prefix_masks.cuh"
#include "kernels/tensor/ring.cuh"

namespace episweep::kernels {

// A warp has 16 rows and kLaneGroups groups of lanes. A thread has two rows, and two lanes of each group. The
// warps of a warpgroup have the same lanes, and the warpgroups of a block the same rows.
template <typename Policy, InstructionSet kInstructions>
struct SmallCohortShape : SmallCohortTypes<Policy> {
  using Types = SmallCohortTypes<Policy>;
  static constexpr int kPlanes = get_plane_count(Policy::kThirdPlane);
  static constexpr bool kUsesWgmma = kInstructions == InstructionSet::wgmma;

  // For the counts, the total tables and the training tables.
  static constexpr int kGroupRegisters =
      4 * kPlanes * kPlanes * (Policy::kAllowsRounding ? 2 : 1 + 2 * Policy::kChannelCount);
  static constexpr int kMaxRegisters = kUsesWgmma ? 160 : 144;
  static constexpr int kLaneGroups =
      4 * kGroupRegisters <= kMaxRegisters ? 4 : (2 * kGroupRegisters <= kMaxRegisters ? 2 : 1);
  using Warps = WarpLayout<kInstructions, (kLaneGroups * kGroupRegisters > 128 ? 2 : 3)>;
  static constexpr int kConsumerThreads = Warps::kConsumerWarps * kWarpSize;
  static constexpr int kThreads = Warps::kThreads;
  static constexpr int kTileRowGroups = 2 * Warps::kWarpgroupWarps;
  static constexpr int kTileLaneGroups = Warps::kWarpgroups * kLaneGroups;
  static constexpr int kRowValues = 2 * kLaneGroups / Types::kWidth;

  using State = typename Policy::template State<typename Types::Number>;
  struct alignas(sizeof(State) * kRowValues % 16 == 0 ? 16 : 8) RowStates {
    std::array<State, kRowValues> states;
  };

  // Shared memory has the record ring, the operand ring, then the states of [split][row][thread].
  static constexpr int kRowBytes = kTileRowGroups * kPlanes * kPanelBytes;
  static constexpr int kLaneBytes = kTileLaneGroups * kPlanes * kPanelBytes;
  static constexpr int kMaskBytes = kStepSubjects / 8;
  static constexpr int kOperandStageBytes = get_stage_bytes(kRowBytes + kLaneBytes + kMaskBytes);
  static constexpr int kGroupRecordBytes = Types::kGroupRecords * sizeof(typename Types::Record);
  static constexpr int kRecordStageBytes =
      get_stage_bytes((kTileRowGroups + kTileLaneGroups) * kGroupRecordBytes);
  static constexpr int kRecordStages = 4;
  static constexpr int kRecordRingBytes = kRecordStages * kRecordStageBytes;
  static constexpr int kSplitStateBytes = 2 * kConsumerThreads * sizeof(RowStates);
};

// How the host has divided shared memory.
struct SmallCohortMemory {
  int stage_count;
  int pass_split_count;  // the splits whose states fit; further passes count the total tables again
};

}  // namespace episweep::kernels
