#include "schedule/state.hpp"

namespace episweep {

void JobState::merge(const JobState& other) {
  outcomes.insert(other.outcomes.begin(), other.outcomes.end());
  for (const auto& [search, theirs] : other.sweeps) {
    const auto [ours, is_new] = sweeps.emplace(search, theirs);
    for (std::size_t i = 0; i < theirs.size() && !is_new; ++i) {
      ours->second[i].leaderboard.merge(theirs[i].leaderboard);
    }
  }
}

}  // namespace episweep
