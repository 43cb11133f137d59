#pragma once

#include "kernels/candidate_queue.cuh"
#include "kernels/genotypes.cuh"
#include "score/scorer.hpp"
#include "search/tiles.hpp"

namespace episweep::kernels {

struct ExactInput {
  Study study;
  Genotypes genotypes;
  const Tile* tiles;
  const Candidate* candidates;
  int candidate_count;
  const double* cutoffs;
  std::byte* workspaces;  // one for each block
  std::size_t max_cells;
  bool has_shared_tables;
};

// The candidates that reach a cutoff, in any order.
struct ExactOutput {
  int* count;
  Combination* combinations;
  double* scores;  // [combination][split]
};

// Only the log-rank rule needs each subject's cell after the tables are built.
EPISWEEP_HD inline Workspace make_global_workspace(Study study, std::size_t max_cells, std::byte* memory) {
  if (study.rule != CellRule::log_rank) study.subjects = 0;
  return {study, max_cells, memory};
}

// The tables, which every subject updates atomically, with the labels and scores.
EPISWEEP_HD inline Workspace make_shared_workspace(Study study, std::size_t max_cells, std::byte* memory) {
  study.subjects = 0;
  study.em_iterations = 0;
  study.rule = CellRule::ratio;
  return {study, max_cells, memory};
}

__device__ inline Workspace get_block_workspace(const ExactInput& input) {
  const std::size_t bytes = make_global_workspace(input.study, input.max_cells, nullptr).bytes;
  Workspace work = make_global_workspace(input.study, input.max_cells, input.workspaces + blockIdx.x * bytes);
  if (!input.has_shared_tables) return work;
  const Workspace shared =
      make_shared_workspace(input.study, input.max_cells, get_shared_pointer<std::byte>(0));
  work.typed_cells = shared.typed_cells;
  work.counts = shared.counts;
  work.sums = shared.sums;
  work.squares = shared.squares;
  work.labels = shared.labels;
  work.scores = shared.scores;
  return work;
}

__device__ inline void add_atomically(std::int32_t& target, std::int32_t amount) {
  atomicAdd(&target, amount);
}

// In two halves with a carry, because shared memory has no 64-bit addition but a compare-and-swap loop.
__device__ inline void add_atomically(std::int64_t& target, std::int64_t amount) {
  auto* halves = reinterpret_cast<std::uint32_t*>(&target);
  const auto low = static_cast<std::uint32_t>(amount);
  const std::uint32_t carry = atomicAdd(halves, low) + low < low ? 1 : 0;
  atomicAdd(halves + 1, static_cast<std::uint32_t>(amount >> 32) + carry);
}

// Each thread decodes one byte of each bit plane at a time.
__device__ inline void add_held_out(const ExactInput& input, const Combination& combination,
                                    const TableShape& shape, const Workspace& work) {
  constexpr int kSubjectsPerByte = 8;
  const Study& study = input.study;
  BlockTeam{}.for_each((study.subjects + kSubjectsPerByte - 1) / kSubjectsPerByte, [&](int byte) {
    std::array<int, kSubjectsPerByte> cells{};
    for (int axis = 0; axis < combination.order; ++axis) {
      const PackedVariable variable = input.genotypes.variables[combination.variables[axis]];
      for (int plane = 0; plane < variable.planes; ++plane) {
        const std::uint32_t bits =
            input.genotypes.get_plane_word(variable, plane, byte / 4) >> (byte % 4 * 8);
        const int stride = shape.strides[axis] << plane;
        unrolled<kSubjectsPerByte>([&](int i) { cells[i] += (bits >> i & 1) != 0 ? stride : 0; });
      }
    }
    unrolled<kSubjectsPerByte>([&](int i) {
      const int subject = byte * kSubjectsPerByte + i;
      if (subject >= study.subjects) return;
      if (study.rule == CellRule::log_rank) work.cell_of[subject] = cells[i];
      EPISWEEP_KEEP_LOOP
      for (int repeat = 0; repeat < study.repeats; ++repeat) {
        const int entry = cells[i] * study.rows() + study.held_out_split(repeat, subject);
        for_each_table(study, work, [&](auto* table, int columns, auto get_column, auto get_amount) {
          add_atomically(table[entry * columns + get_column(subject)], get_amount(subject));
        });
      }
    });
  });
}

// Runs the exact scorer, EM included, with one block for each candidate.
static __global__ void score_candidates(ExactInput input, ExactOutput output) {
  const Workspace work = get_block_workspace(input);
  const int splits = input.study.splits();
  for (int i = static_cast<int>(blockIdx.x); i < input.candidate_count; i += static_cast<int>(gridDim.x)) {
    const Candidate candidate = input.candidates[i];
    const Combination combination = combination_at(input.tiles[candidate.tile_index], candidate.step,
                                                   candidate.lane, input.genotypes.variable_at);
    TableShape shape;
    for (int axis = 0; axis < combination.order; ++axis) {
      const PackedVariable variable = input.genotypes.variables[combination.variables[axis]];
      shape.add_axis(variable.levels, variable.states);
    }
    build_tables(BlockTeam{}, input.study, shape, work,
                 [&] { add_held_out(input, combination, shape, work); });
    const bool is_accepted = score_contender(BlockTeam{}, input.study, shape, work, input.cutoffs, splits);
    BlockTeam{}.for_each(is_accepted ? 1 : 0, [&](int) {
      const int index = atomicAdd(output.count, 1);
      output.combinations[index] = combination;
      for (int split = 0; split < splits; ++split) output.scores[index * splits + split] = work.scores[split];
    });
  }
}

}  // namespace episweep::kernels
