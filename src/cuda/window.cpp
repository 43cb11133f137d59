#include "cuda/window.hpp"

#include <algorithm>
#include <limits>

namespace episweep::gpu {

void Window::add(int begin, int end) {
  std::erase_if(ranges_, [&](const std::pair<int, int>& range) {
    if (range.second < begin || range.first > end) return false;
    begin = std::min(begin, range.first);
    end = std::max(end, range.second);
    return true;
  });
  ranges_.emplace(std::ranges::lower_bound(ranges_, std::pair(begin, end)), begin, end);
}

void Window::add(const Tile& tile) {
  add(tile.lane_begin, tile.lane_end);
  for (int depth = 0; depth < tile.prefix_size; ++depth)
    add(tile.position(0, depth), tile.position(tile.run - 1, depth) + 1);
}

int Window::size() const { return to_local(std::numeric_limits<int>::max()); }

std::vector<int> Window::positions() const {
  std::vector<int> positions;
  for (const auto& [begin, end] : ranges_) {
    for (int position = begin; position < end; ++position) positions.push_back(position);
  }
  return positions;
}

int Window::to_local(int position) const {
  int before = 0;
  for (const auto& [begin, end] : ranges_) before += std::clamp(position, begin, end) - begin;
  return before;
}

Tile Window::to_local(Tile tile) const {
  for (int depth = 0; depth < tile.prefix_size; ++depth)
    tile.first_prefix[depth] = to_local(tile.first_prefix[depth]);
  tile.lane_begin = to_local(tile.lane_begin);
  tile.lane_end = to_local(tile.lane_end);
  return tile;
}

}  // namespace episweep::gpu
