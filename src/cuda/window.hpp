#pragma once

#include <utility>
#include <vector>

#include "search/tiles.hpp"

namespace episweep::gpu {

// The positions whose genotypes are on the device: all of them or, for a cohort that does not fit, those of
// one batch of tiles. The device numbers them from 0 in the same order, so its tiles are ordinary ones.
class Window {
 public:
  void add(int begin, int end);
  void add(const Tile& tile);

  int size() const;
  std::vector<int> positions() const;
  Tile to_local(Tile tile) const;

 private:
  int to_local(int position) const;

  std::vector<std::pair<int, int>> ranges_;  // ascending and apart
};

}  // namespace episweep::gpu
