#include "config/nearest.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "config/letter_case.hpp"

namespace episweep {
namespace {

// Insertions and deletions only: cheap substitutions would favour any short name over a longer, related one.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t cost = letter == to[j - 1] ? diagonal : 1 + std::min(row[j], row[j - 1]);
      diagonal = std::exchange(row[j], cost);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates) {
  constexpr double kMostEditsPerLetter = 0.3;
  constexpr std::size_t kShortestPart = 3;
  const std::string lower = lower_case(word);
  std::optional<std::string> best;
  double fewest = 1;
  for (const std::string& candidate : candidates) {
    const std::string other = lower_case(candidate);
    const double edits = static_cast<double>(edit_distance(lower, other)) /
                         static_cast<double>(1 + lower.size() + other.size());
    const bool is_part = lower.size() >= kShortestPart && other.contains(lower);
    if (edits >= fewest || (edits > kMostEditsPerLetter && !is_part)) continue;
    fewest = edits;
    best = candidate;
  }
  return best;
}

}  // namespace episweep
