#include "schedule/schedule.hpp"

#include <algorithm>

namespace episweep {

Schedule::Schedule(const Problem& problem, const Config& config, JobState state)
    : problem_(problem), config_(config), state_(std::move(state)) {}

bool Schedule::is_divided(int search) const {
  return config_.shard.count > 1 &&
         (search == kObserved || search > config_.permutations / config_.shard.count * config_.shard.count);
}

bool Schedule::is_mine(int search) const {
  return is_divided(search) || search % config_.shard.count == config_.shard.index % config_.shard.count;
}

std::optional<Task> Schedule::take(const Appetite& appetite) {
  for (; search_ <= config_.permutations; ++search_, order_index_ = 0) {
    if (!is_mine(search_) || state_.outcomes.contains(search_)) continue;
    if (std::optional<Task> task = take_permutations(appetite.whole_permutations)) return task;
    const SweepState fresh{.leaderboard = {problem_.study().splits(), top_of_search(search_, config_)}};
    std::vector<SweepState>& sweeps =
        state_.sweeps.try_emplace(search_, config_.orders.size(), fresh).first->second;
    for (; order_index_ < std::ssize(sweeps); ++order_index_) {
      if (!sweeps[order_index_].finished) return take_tiles(sweeps[order_index_], appetite);
    }
  }
  return std::nullopt;
}

std::optional<Task> Schedule::take_permutations(int count) {
  Task task;
  for (; search_ <= config_.permutations && std::ssize(task.whole_permutations) < count; ++search_) {
    if (search_ == kObserved || is_divided(search_) || state_.sweeps.contains(search_)) break;
    if (is_mine(search_) && !state_.outcomes.contains(search_)) task.whole_permutations.push_back(search_);
  }
  if (task.whole_permutations.empty()) return std::nullopt;
  task.id = next_id_++;
  pending_.emplace(task.id, Pending{task.whole_permutations.back(), 0, 0, 1, true});
  return task;
}

Task Schedule::take_tiles(SweepState& sweep, const Appetite& appetite) {
  constexpr std::size_t kMostTiles = 1 << 18;
  const int order = config_.orders[order_index_];
  const Shard shard = is_divided(search_) ? config_.shard : Shard{};
  if (!stream_) stream_.emplace(problem_.tiles(order), shard).skip(sweep.steps_done);

  Task task{next_id_++, search_, order_index_, {}, sweep.leaderboard.cutoffs(), {}};
  const std::uint64_t end = stream_->combinations_taken() + appetite.combinations[order_index_];
  while (!stream_->empty() && task.tiles.size() < kMostTiles &&
         (stream_->combinations_taken() < end || std::ssize(task.tiles) < appetite.threads)) {
    // Tiles shrink toward the task's end, so that the threads finish together.
    const std::uint64_t left = end - std::min(end, stream_->combinations_taken());
    const std::uint64_t least = appetite.combinations[order_index_] / 64;
    task.tiles.push_back(stream_->take(std::max(left, least) / appetite.threads));
  }

  // The first prefixes have few lanes, so combinations alone would make the start look slow.
  const auto work = [&](std::uint64_t combinations, std::uint64_t steps) {
    return static_cast<double>(combinations) + (order > 1 ? kLanesPerStep * static_cast<double>(steps) : 0);
  };
  const std::uint64_t all = problem_.combinations(order).value();
  const std::uint64_t prefixes = problem_.combinations(std::max(1, order - 1)).value_or(all);
  const double share = work(all, prefixes + all / kMaxTileLanes) / shard.count;
  const double fraction =
      std::min(work(stream_->combinations_taken(), stream_->steps_taken()) / share, 0.9999);
  pending_.emplace(task.id, Pending{search_, order_index_, stream_->steps_taken(),
                                    stream_->empty() ? 1 : fraction, stream_->empty()});
  if (stream_->empty()) {
    stream_.reset();
    ++order_index_;
  }
  return task;
}

Stage Schedule::complete(const TaskResult& result) {
  Pending& completed = pending_.at(result.id);
  const Pending task = completed;
  completed.done = true;
  double search_fraction = 1;
  if (result.leaderboard) {
    SweepState& sweep = state_.sweeps.at(task.search)[task.order_index];
    sweep.leaderboard.merge(*result.leaderboard);
    // A sweep's tasks have consecutive ids, and it is done up to the first that is still out.
    const auto of_sweep = [&](const auto& entry) {
      return entry.second.search == task.search && entry.second.order_index == task.order_index;
    };
    auto next = std::ranges::find_if(pending_, of_sweep);
    for (; next != pending_.end() && of_sweep(*next) && next->second.done; next = pending_.erase(next)) {
      sweep.steps_done = next->second.steps;
      sweep.finished = next->second.is_last;
    }
    search_fraction = task.order_index + 1 == std::ssize(config_.orders) ? task.fraction : 0;
  } else {
    state_.outcomes.insert(result.outcomes.begin(), result.outcomes.end());
    pending_.erase(result.id);
  }
  if (task.search == kObserved) return {config_.orders[task.order_index], task.fraction};
  return {0, (task.search - 1 + search_fraction) / config_.permutations};
}

}  // namespace episweep
