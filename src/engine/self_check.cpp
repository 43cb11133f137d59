#include "engine/self_check.hpp"

#include <algorithm>
#include <format>
#include <numeric>
#include <stdexcept>

#include "cpu/cpu_backend.hpp"

namespace episweep {
namespace {

// Tiles from among the commonest, the middling and the rarest variables.
std::vector<Tile> sample_tiles(const Problem& problem, int order) {
  const int side = static_cast<int>(std::clamp<std::uint64_t>(2048 / problem.max_cells(order), 1, 16));
  std::vector<Tile> tiles;
  for (int third = 1; third <= 3; ++third) {
    Tile tile;
    tile.prefix_size = order - 1;
    const int spare = problem.size() - tile.prefix_size;
    tile.run = order > 1 ? std::clamp(spare / 2, 1, side) : 1;
    tile.lane_end = std::max(1, (spare - tile.run + 1) * third / 3);
    tile.lane_begin = std::max(0, tile.lane_end - side);
    std::iota(tile.first_prefix.begin(), tile.first_prefix.begin() + tile.prefix_size, tile.lane_end);
    tiles.push_back(tile);
  }
  return tiles;
}

}  // namespace

void check_against_cpu(const Problem& problem, int order, Backend& backend) {
  const auto cpu = make_cpu_backend(problem, order, false);
  for (const Tile& tile : sample_tiles(problem, order)) {
    const auto all = static_cast<int>(tile.combinations());
    for (const int top : {all, (all + 3) / 4}) {
      Leaderboard expected(problem.study().splits(), top);
      cpu->sweep({&tile, 1}, expected);
      for (std::size_t device = 0; device < std::max<std::size_t>(1, backend.devices().size()); ++device) {
        // With the final cutoffs known from the start, a bound below a model's score loses that model.
        Leaderboard found(problem.study().splits(), top);
        found.raise_cutoffs(expected.cutoffs());
        backend.sweep({&tile, 1}, found);
        if (found == expected) continue;
        throw std::runtime_error(
            std::format("GPU self-check failed at order {}: the top models of a sample differ from the "
                        "CPU's, so the search was not started. "
                        "Set EPISWEEP_GPU_SCREEN=popcount or run with --backend cpu, and please report the "
                        "GPU's name and driver version.",
                        order));
      }
    }
  }
}

}  // namespace episweep
