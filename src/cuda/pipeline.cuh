#pragma once

#include <mutex>

#include "cuda/batch_queue.hpp"
#include "cuda/device_scorer.cuh"
#include "cuda/device_search_context.cuh"
#include "search/leaderboard.hpp"

namespace episweep::gpu {

// A leaderboard that several pipelines use at once.
class SharedLeaderboard {
 public:
  SharedLeaderboard(Leaderboard& leaderboard, bool prune) : leaderboard_(leaderboard), prune_(prune) {}

  std::vector<double> cutoffs() {
    const std::scoped_lock lock(mutex_);
    return prune_ ? leaderboard_.cutoffs()
                  : std::vector(leaderboard_.cutoffs().size(), Leaderboard::Entry{}.score);
  }

  void offer(const AcceptedCandidates& accepted) {
    const std::scoped_lock lock(mutex_);
    const std::size_t splits = leaderboard_.winners().size();
    for (std::size_t i = 0; i < accepted.combinations.size(); ++i) {
      leaderboard_.offer(accepted.combinations[i], std::span(accepted.scores).subspan(i * splits, splits));
    }
  }

 private:
  Leaderboard& leaderboard_;
  bool prune_;
  std::mutex mutex_;
};

// One host thread's stream on one device: it screens a batch into a queue of candidates, then scores those.
class Pipeline {
 public:
  explicit Pipeline(const DeviceSearchContext& context)
      : context_(context),
        stream_(context.device.multiprocessor_count),
        screen_(context.make_screen()),
        scorer_(context.study(), context.max_cells, context.budget.scorer),
        window_genotypes_(context.make_genotypes()),
        queue_capacity_(std::max<std::size_t>(context.budget.candidates / sizeof(kernels::Candidate), 1)) {}

  Batch take(BatchQueue& queue) const {
    const int window = context_.window_size;
    const int side = screen_->get_max_tile_side();
    return queue.take(
        {max_batch_size_, window > 0 ? std::clamp(window / 2 - kMaxOrder, 1, side) : side, window});
  }

  // A batch whose candidates overflow their queue goes back to `queue`, to be taken in smaller parts.
  void search(const Batch& batch, BatchQueue& queue, SharedLeaderboard& leaderboard) {
    set_device(context_.device);
    std::vector<Tile> tiles = batch.tiles;
    const DeviceBatch on_device = upload(tiles, batch.window);
    screen_->screen(on_device, leaderboard.cutoffs(), stream_);
    const std::uint64_t count = stream_.download(on_device.queue.count, 1).front();
    update_batch_size(batch.combination_count, count);
    if (count > queue_capacity_) return queue.put_back(batch);
    candidate_count_ += count;
    const int slice = scorer_.get_max_candidate_count();
    for (int first = 0, end = static_cast<int>(count); first < end; first += slice) {
      leaderboard.offer(
          scorer_.score(on_device, first, std::min(slice, end - first), leaderboard.cutoffs(), stream_));
    }
  }

  std::uint64_t get_candidate_count() const { return candidate_count_; }

 private:
  // A batch is screened with the cutoffs from before it, so it is at most a few times the size of an earlier
  // one.
  void update_batch_size(std::uint64_t combination_count, std::uint64_t candidate_count) {
    constexpr std::uint64_t kGrowthFactor = 3;
    const double half_filling_size = 0.5 * static_cast<double>(queue_capacity_) *
                                     static_cast<double>(combination_count) /
                                     static_cast<double>(candidate_count + 1);
    max_batch_size_ = std::max(max_batch_size_, kGrowthFactor * combination_count);
    if (candidate_count > 0 && half_filling_size < static_cast<double>(max_batch_size_)) {
      max_batch_size_ = std::max<std::uint64_t>(static_cast<std::uint64_t>(half_filling_size), 1);
    }
  }

  // Renumbers `tiles` if the genotypes are streamed.
  DeviceBatch upload(std::span<Tile> tiles, const Window& window) {
    const DeviceGenotypes* genotypes = context_.resident();
    if (genotypes == nullptr) {
      window_genotypes_.load(window, stream_);
      genotypes = &window_genotypes_;
      for (Tile& tile : tiles) tile = window.to_local(tile);
    }
    std::vector<std::int64_t> first_items = {0};
    for (const Tile& tile : tiles) {
      first_items.push_back(first_items.back() + std::int64_t{tile.run} * kernels::divide_rounding_up(
                                                                              tile.lane_end - tile.lane_begin,
                                                                              kernels::kWarpSize));
    }
    const kernels::WorkItems items{stream_.upload(tiles, tiles_), stream_.upload(first_items, first_items_),
                                   static_cast<int>(tiles.size()), first_items.back()};
    return {*genotypes,
            tiles,
            items,
            {candidates_.reserve(queue_capacity_), stream_.clear(queue_count_.reserve(1)), queue_capacity_}};
  }

  const DeviceSearchContext& context_;
  Stream stream_;
  std::unique_ptr<DeviceScreen> screen_;
  DeviceScorer scorer_;
  DeviceGenotypes window_genotypes_;
  std::size_t queue_capacity_;
  // In combinations. Batches start small, because nearly everything passes until the leaderboard has filled.
  std::uint64_t max_batch_size_ = 512;
  std::uint64_t candidate_count_ = 0;
  Buffer<Tile> tiles_;
  Buffer<std::int64_t> first_items_;
  Buffer<kernels::Candidate> candidates_;
  Buffer<unsigned long long> queue_count_;
};

}  // namespace episweep::gpu
