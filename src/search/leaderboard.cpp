#include "search/leaderboard.hpp"

#include <algorithm>

#include "score/scorer.hpp"

namespace episweep {

Leaderboard::Leaderboard(int splits, int top)
    : capacity_(top), winners_(splits), cutoffs_(splits + 1, Entry{}.score) {}

void Leaderboard::offer(const Combination& combination, std::span<const double> scores) {
  const int splits = static_cast<int>(winners_.size());
  for (int split = 0; split < splits; ++split) offer_as_winner(split, {scores[split], combination});
  offer_for_top({mean_score(scores.data(), splits), combination});
}

void Leaderboard::offer_as_winner(int split, const Entry& entry) {
  if (entry.score < cutoffs_[split]) return;
  winners_[split] = std::min(winners_[split], entry);
  cutoffs_[split] = entry.score;
}

void Leaderboard::offer_for_top(const Entry& entry) {
  if (entry.score < cutoffs_.back()) return;
  top_.insert(entry);
  if (std::ssize(top_) > capacity_) top_.erase(std::prev(top_.end()));
  if (std::ssize(top_) == capacity_) cutoffs_.back() = top_.rbegin()->score;
}

void Leaderboard::merge(const Leaderboard& other) {
  for (int split = 0; const Entry& winner : other.winners_) offer_as_winner(split++, winner);
  for (const Entry& entry : other.top_) offer_for_top(entry);
}

void Leaderboard::raise_cutoffs(std::span<const double> cutoffs) {
  for (std::size_t i = 0; i < cutoffs_.size(); ++i) cutoffs_[i] = std::max(cutoffs_[i], cutoffs[i]);
}

}  // namespace episweep
