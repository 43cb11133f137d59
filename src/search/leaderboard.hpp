#pragma once

#include <limits>
#include <set>
#include <span>
#include <vector>

#include "search/combination.hpp"

namespace episweep {

// The only state of a search: each split's winner and the top list. What it holds does not depend on the
// order in which combinations are offered, nor on how often.
class Leaderboard {
 public:
  struct Entry {
    double score = -std::numeric_limits<double>::infinity();
    Combination combination;

    // The better one first; a tie goes to the first in input order.
    bool operator<(const Entry& other) const {
      return score != other.score ? score > other.score : combination < other.combination;
    }
    bool operator==(const Entry&) const = default;
  };

  Leaderboard(int splits, int top);

  // `scores` are the combination's training scores, by split.
  void offer(const Combination& combination, std::span<const double> scores);
  void offer_as_winner(int split, const Entry& entry);
  // The entry's score is its mean over the splits.
  void offer_for_top(const Entry& entry);
  void merge(const Leaderboard& other);

  // The score that ties each split's winner, then the mean score that ties the last of a full top list.
  const std::vector<double>& cutoffs() const { return cutoffs_; }
  // Announces cutoffs that the search is known to reach, so that less needs to be scored.
  void raise_cutoffs(std::span<const double> cutoffs);

  const std::vector<Entry>& winners() const { return winners_; }
  const std::set<Entry>& top() const { return top_; }
  int capacity() const { return capacity_; }

  bool operator==(const Leaderboard&) const = default;

 private:
  int capacity_;
  std::vector<Entry> winners_;
  std::set<Entry> top_;
  std::vector<double> cutoffs_;
};

}  // namespace episweep
