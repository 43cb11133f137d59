#pragma once

#include <span>
#include <string>
#include <vector>

#include "search/leaderboard.hpp"
#include "search/tiles.hpp"

namespace episweep {

// Searches tiles of one Problem. Every backend leaves the same leaderboard.
class Backend {
 public:
  virtual ~Backend() = default;

  // Offers every combination of the tiles, all of one order, that reaches the leaderboard's cutoffs.
  virtual void sweep(std::span<const Tile> tiles, Leaderboard& leaderboard) = 0;

  // How many combinations have passed the screen and gone to the exact scorer.
  virtual std::uint64_t candidates() const = 0;

  // Each GPU and how it searches; none for the CPU. They take turns at sweeps that are too small to share.
  virtual std::vector<std::string> devices() const { return {}; }
};

}  // namespace episweep
