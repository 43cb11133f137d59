#pragma once

#include <vector>

#include "search/backend.hpp"
#include "search/problem.hpp"

namespace episweep::test {

// Takes a whole order through the backend, in two calls.
inline Leaderboard search(const Problem& problem, int order, Backend& backend, Leaderboard leaderboard) {
  std::vector<Tile> tiles;
  for (TileCursor cursor = problem.tiles(order); const auto tile = cursor.next();) tiles.push_back(*tile);
  backend.sweep(std::span(tiles).first(tiles.size() / 3), leaderboard);
  backend.sweep(std::span(tiles).subspan(tiles.size() / 3), leaderboard);
  return leaderboard;
}

}  // namespace episweep::test
