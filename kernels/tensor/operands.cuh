#pragma once

#include "kernels/tensor/subject_lists.cuh"
#include "ptx.cuh"

// Gathers the genotypes of a cell's listed subjects into panels, and sums their margins.
namespace episweep::kernels {

struct GatherInput {
  SubjectMatrix matrix;
  const std::int32_t* split_of_segment;
  const CellOperands* cells;
  int cell_count;
  int item_count;
  int stage_steps;
};

// Fills `panels`, and adds each plane's held-out sum to `margins`. A warp takes one chunk of one segment.
// Each thread transposes 32 subjects, which leaves the warp with half a step of each of the chunk's panels.
static __global__ void __launch_bounds__(128, 2) gather_operands(GatherInput input) {
  const int plane_count = get_plane_count(input.matrix.third_plane);
  const int lane = lane_in_warp();
  for (auto item = static_cast<int>(warp_in_grid()); item < input.item_count;
       item += static_cast<int>(warps_in_grid())) {
    const CellOperands& operands =
        input
            .cells[find_last_start(item, input.cell_count, [&](int i) { return input.cells[i].first_item; })];
    const int first_chunks = operands.count_chunks(0, plane_count);
    const int chunk_count = first_chunks + operands.count_chunks(1, plane_count);
    const int segment = (item - operands.first_item) / chunk_count;
    const int chunk_index = (item - operands.first_item) % chunk_count;
    const int range = chunk_index < first_chunks ? 0 : 1;
    const GroupRange groups = operands.ranges[range];
    const int chunk =
        groups.first * plane_count / SubjectMatrix::kChunkPanels + chunk_index - range * first_chunks;
    // Of the chunk's first panel, within the range and among all stored panels.
    const int panel_in_range = chunk * SubjectMatrix::kChunkPanels - groups.first * plane_count;
    const int stored_panel = operands.find_stored_group(range, groups.first) * plane_count + panel_in_range;
    const auto is_stored = [&](int i) {
      return static_cast<unsigned>(panel_in_range + i) < static_cast<unsigned>(groups.count * plane_count);
    };

    const std::int64_t panel_count = operands.get_group_count() * plane_count;
    const std::int32_t* subjects = assume_global(operands.subjects) + lane % 4 * kWarpSize;
    std::uint32_t* panels = assume_global(operands.panels);
    const int end = 2 * operands.segments[segment + 1].first_step;
    std::array<std::uint32_t, 32> counts{};
    for (int half = 2 * operands.segments[segment].first_step; half < end; ++half) {
      std::array<std::uint32_t, 32> words;
      unrolled<8>([&](int i) {
        const uint4 four =
            reinterpret_cast<const uint4*>(subjects + std::int64_t{half} * (kStepSubjects / 2))[i];
        const std::array<std::uint32_t, 4> indices = {four.x, four.y, four.z, four.w};
        unrolled<4>([&](int j) {
          words[4 * i + j] = input.matrix.get_word(static_cast<int>(indices[j]), chunk, lane / 4);
        });
      });
      transpose_bits(words);
      const int stage_halves = 2 * input.stage_steps;
      const std::int64_t first_word =
          ((half / stage_halves * panel_count + stored_panel) * stage_halves + half % stage_halves) *
              kWarpSize +
          lane;
      unrolled<32>([&](int i) {
        if (is_stored(i)) panels[first_word + i * stage_halves * kWarpSize] = words[i];
        counts[i] += popcount(words[i]);
      });
    }

    if (operands.margins == nullptr) continue;
    const auto weight = static_cast<std::uint32_t>(operands.segments[segment].weight);
    const std::int64_t first_group =
        std::int64_t{input.split_of_segment[operands.first_segment + segment]} * operands.get_group_count();
    // Lane 4 x position + t sums the four words of panels t, t + 4 and so on.
    unrolled<8>([&](int quad) {
      const auto exchange = [&](std::uint32_t low, std::uint32_t high, int distance) {
        const bool is_high = (lane & distance) != 0;
        return (is_high ? high : low) +
               static_cast<std::uint32_t>(from_lane(static_cast<int>(is_high ? low : high), lane ^ distance));
      };
      const std::uint32_t first = exchange(counts[4 * quad], counts[4 * quad + 1], 1);
      const std::uint32_t count = exchange(first, exchange(counts[4 * quad + 2], counts[4 * quad + 3], 1), 2);
      const int i = 4 * quad + lane % 4;
      if (!is_stored(i) || count == 0) return;
      const int group = plane_count == 2 ? (stored_panel + i) / 2 : (stored_panel + i) / 3;
      const int plane = stored_panel + i - group * plane_count;
      atomicAdd(
          &assume_global(operands.margins)[((first_group + group) * kGroupSize + lane / 4) * 4 + 1 + plane],
          weight * count);
    });
  }
}

// Turns the held-out sums in `margins` into each split's training margins: floats if `is_float`, and
// otherwise exact sums. Each cell has `blocks_per_cell` blocks, and each thread takes one position at a time.
static __global__ void complete_margins(SlotLayout layout, const CellOperands* cells, int blocks_per_cell,
                                        int fold_count, int split_count, bool is_float) {
  const CellOperands& operands = cells[blockIdx.x / blocks_per_cell];
  const auto get_held_out_weight = [&](int split) {
    const std::int32_t* first = layout.first_segment + operands.first_split + split;
    std::uint32_t sum = 0;
    for (int segment = first[0] - operands.first_segment; segment < first[1] - operands.first_segment;
         ++segment) {
      sum += static_cast<std::uint32_t>(operands.segments[segment].weight) * operands.subject_counts[segment];
    }
    return sum;
  };
  auto* held_out_weights = get_shared_pointer<std::uint32_t>(0);
  BlockTeam{}.for_each(split_count, [&](int split) { held_out_weights[split] = get_held_out_weight(split); });

  const int position_count = operands.get_group_count() * kGroupSize;
  for (auto position = static_cast<int>(blockIdx.x % blocks_per_cell * blockDim.x + threadIdx.x);
       position < position_count; position += blocks_per_cell * static_cast<int>(blockDim.x)) {
    uint4* margins = reinterpret_cast<uint4*>(operands.margins) + position;
    uint4 total{};
    for (int fold = 0; fold < fold_count; ++fold) {
      const uint4 held_out = margins[std::int64_t{fold} * position_count];
      total = {total.x + held_out_weights[fold], total.y + held_out.y, total.z + held_out.z,
               total.w + held_out.w};
    }
    const auto convert = [&](std::uint32_t sum) {
      return is_float ? __float_as_uint(static_cast<float>(static_cast<std::int32_t>(sum))) : sum;
    };
    for (int split = 0; split < split_count; ++split) {
      uint4& entry = margins[std::int64_t{split} * position_count];
      const uint4 training = {total.x - held_out_weights[split], total.y - entry.y, total.z - entry.z,
                              total.w - entry.w};
      entry = {convert(training.x - training.y - training.z - training.w), convert(training.y),
               convert(training.z), convert(training.w)};
    }
  }
}

}  // namespace episweep::kernels
