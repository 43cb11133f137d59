#pragma once

#include "cuda/device_study.cuh"
#include "cuda/tensor/operand_set.cuh"

namespace episweep::gpu {

// The genotypes of the positions on a device, in the layouts of a tensor-core screen.
class TensorGenotypes {
 public:
  explicit TensorGenotypes(const DeviceSegments& segments) : segments_(segments), uncompacted_(segments) {}

  std::size_t get_bytes_per_variable() const {
    const std::size_t slot_count = segments_.plan.subject_in_slot.size();
    std::size_t bit_count = static_cast<std::size_t>(segments_.study.subjects) * segments_.plane_count;
    if (segments_.order > 2) bit_count += 2 * slot_count;
    if (!segments_.compacts_subjects()) bit_count += slot_count * segments_.plane_count;
    return bit_count / 8 +
           4 * sizeof(std::uint32_t) * segments_.get_channel_count() * segments_.study.splits();
  }

  void load(const kernels::Genotypes& genotypes, Stream& stream) {
    const int group_count = kernels::divide_rounding_up(genotypes.size, kernels::kGroupSize);
    matrix.chunk_count = kernels::divide_rounding_up(group_count * segments_.plane_count,
                                                     kernels::SubjectMatrix::kChunkPanels);
    matrix.subject_count = segments_.study.subjects;
    matrix.third_plane = segments_.weights.third_plane;
    matrix.words =
        words_.reserve((std::size_t{1} + matrix.subject_count) * matrix.chunk_count * kernels::kGroupSize);
    stream.launch("transpose the genotypes", kernels::transpose_genotypes,
                  stream.shape_for_warps(std::int64_t{matrix.subject_count / 128 + 1} * matrix.chunk_count),
                  genotypes, matrix);

    layout = segments_.layout;
    layout.position_count = genotypes.size;
    if (segments_.order > 2) {
      layout.codes = arrange_codes(genotypes, layout.subject_in_slot,
                                   static_cast<int>(segments_.plan.occupied.size()), codes_, stream);
    }
    if (segments_.compacts_subjects()) return;
    uncompacted_.clear();
    uncompacted_.add({}, segments_.study.subjects, {{{0, group_count}, {}}});
    uncompacted_.build(layout, matrix, stream);
  }

  // Of all subjects and positions, unless the screen compacts subjects.
  std::span<const kernels::CellOperands> get_uncompacted_operands() const { return uncompacted_.get_cells(); }

  kernels::SubjectMatrix matrix{};
  kernels::SlotLayout layout{};

 private:
  const DeviceSegments& segments_;
  Buffer<std::uint32_t> words_;
  Buffer<kernels::CodeWord> codes_;
  OperandSet uncompacted_;
};

}  // namespace episweep::gpu
