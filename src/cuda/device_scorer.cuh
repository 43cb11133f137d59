#pragma once

#include "cuda/device_screen.cuh"
#include "kernels/exact.cuh"

namespace episweep::gpu {

struct AcceptedCandidates {
  std::vector<Combination> combinations;
  std::vector<double> scores;  // [combination][split]
};

// Scores candidates exactly on the device. Only those that reach a cutoff come back to the host.
class DeviceScorer {
 public:
  DeviceScorer(const Study& study, std::size_t max_cells, std::size_t budget)
      : study_(study), max_cells_(max_cells), budget_(budget / 2) {}

  // Cutoffs rise between launches, so larger ones would waste more EM than they save in launches.
  int get_max_candidate_count() const {
    const std::size_t bytes = sizeof(Combination) + sizeof(double) * study_.splits();
    const std::size_t by_time = (std::size_t{1} << 30) / study_.subjects / study_.repeats;
    return static_cast<int>(std::clamp<std::size_t>(std::min(budget_ / bytes, by_time), 1, 1 << 14));
  }

  // Scores `count` entries of the batch's queue, from `first`.
  AcceptedCandidates score(const DeviceBatch& batch, int first, int count, std::span<const double> cutoffs,
                           Stream& stream) {
    const std::size_t bytes = kernels::make_global_workspace(study_, max_cells_, nullptr).bytes;
    const std::size_t shared_bytes = kernels::make_shared_workspace(study_, max_cells_, nullptr).bytes;
    const bool has_shared_tables = shared_bytes <= kDefaultSharedBytes;
    const int blocks =
        static_cast<int>(std::clamp<std::size_t>(budget_ / bytes, 1, stream.blocks_for(count)));
    // EM on a small table keeps few threads busy, but a large cohort needs many to be counted.
    const int threads = study_.subjects > 16384 ? 256 : 64;
    const kernels::ExactInput input{.study = study_,
                                    .genotypes = batch.genotypes.view(),
                                    .tiles = batch.items.tiles,
                                    .candidates = batch.queue.entries + first,
                                    .candidate_count = count,
                                    .cutoffs = stream.upload(cutoffs, cutoffs_),
                                    .workspaces = workspaces_.reserve(bytes * blocks),
                                    .max_cells = max_cells_,
                                    .has_shared_tables = has_shared_tables};
    const std::size_t capacity = get_max_candidate_count();
    const kernels::ExactOutput output{stream.clear(accepted_count_.reserve(1)),
                                      combinations_.reserve(capacity),
                                      scores_.reserve(capacity * study_.splits())};
    stream.launch("score combinations", kernels::score_candidates,
                  {blocks, threads, has_shared_tables ? shared_bytes : 0}, input, output);
    const std::size_t accepted_count = stream.download(output.count, 1).front();
    AcceptedCandidates accepted{stream.download(output.combinations, accepted_count),
                                stream.download(output.scores, accepted_count * study_.splits())};
    for (Combination& combination : accepted.combinations)
      combination = batch.genotypes.in_problem(combination);
    return accepted;
  }

 private:
  const Study& study_;
  std::size_t max_cells_;
  std::size_t budget_;  // for the workspaces, and again for the results
  Buffer<double> cutoffs_;
  Buffer<int> accepted_count_;
  Buffer<Combination> combinations_;
  Buffer<double> scores_;
  Buffer<std::byte> workspaces_;
};

}  // namespace episweep::gpu
