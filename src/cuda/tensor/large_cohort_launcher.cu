#include <map>

#include "cuda/tensor/product_set.cuh"
#include "cuda/tensor/tensor_launcher.cuh"
#include "kernels/tensor/large_cohort_bound.cuh"

namespace episweep::gpu {
namespace {

using kernels::GroupRange;

GroupRange compute_hull(GroupRange a, GroupRange b) {
  const int first = std::min(a.first, b.first);
  return {first, std::max(a.get_end(), b.get_end()) - first};
}

// Tiles with one outer variant and nearly the same rows and lanes, which share their base tables.
struct TileGroup {
  GroupRange rows;
  GroupRange lanes;
  std::vector<MatrixTile> tiles;
  int first_base = 0;
};

// Cuts the tiles along a grid of `side` x `side` groups, and groups the parts by their square of the grid.
std::vector<TileGroup> group_tiles(std::span<const MatrixTile> tiles, int side) {
  const auto clip = [side](GroupRange range, int square) {
    const int first = std::max(range.first, square * side);
    return GroupRange{first, std::min(range.get_end(), (square + 1) * side) - first};
  };
  std::vector<TileGroup> groups;
  std::map<std::array<int, 3>, std::size_t> group_indices;
  for (const MatrixTile& tile : tiles) {
    // A tile without an inner variant has nothing but its base.
    const int key = tile.selectors[1].position < 0 ? tile.index : tile.selectors[0].position;
    for (int row = tile.rows.first / side; row * side < tile.rows.get_end(); ++row) {
      for (int lane = tile.lanes.first / side; lane * side < tile.lanes.get_end() && lane <= row; ++lane) {
        const MatrixTile part{tile.index, tile.selectors, clip(tile.rows, row), clip(tile.lanes, lane)};
        const auto [entry, is_new] = group_indices.try_emplace({key, row, lane}, groups.size());
        if (is_new) groups.push_back({part.rows, part.lanes, {}});
        TileGroup& group = groups[entry->second];
        group.rows = compute_hull(group.rows, part.rows);
        group.lanes = compute_hull(group.lanes, part.lanes);
        group.tiles.push_back(part);
      }
    }
  }
  return groups;
}

class LargeCohortLauncher final : public TensorLauncher {
 public:
  LargeCohortLauncher(const DeviceInfo& device, const DeviceSegments& segments, std::size_t budget)
      : TensorLauncher(device, segments, budget), bases_(device, segments), products_(device, segments) {
    with_policy(segments.weights, [&]<typename Policy>() {
      bound_ = segments.order > 2 ? kernels::bound_large_cohort<Policy, true>
                                  : kernels::bound_large_cohort<Policy, false>;
      group_pair_items_ = kernels::BoundShape<Policy>::kGroupPairItems;
      shared_bytes_ = segments.order > 3 ? kernels::BoundShape<Policy>::kSharedBytes : 0;
    });
    // A set is launched once it holds its share, and one more tile adds at most as much again.
    base_bytes_ = budget / 2 / (segments.order > 2 ? 1 + segments.plane_count : 1);
    const int outer_levels = segments.order > 3 ? get_max_levels() : 1;
    for (; side_ > 1; side_ = side_ > 2 * kTileMultiple ? side_ - kTileMultiple : side_ / 2) {
      bases_.clear();
      bases_.add({}, segments.study.subjects, {0, side_}, {0, side_});
      if (outer_levels * bases_.get_byte_count() <= base_bytes_) break;
    }
  }

 private:
  static constexpr int kTileMultiple = 48;  // groups, that fill whole block tiles

  void screen_tiles(std::span<const MatrixTile> tiles, const TensorGenotypes& genotypes,
                    const kernels::ScreenOutput& output, Stream& stream) override {
    std::vector<TileGroup> groups = group_tiles(tiles, side_);
    for (auto first = groups.begin(), end = first; first != groups.end(); first = end) {
      bases_.clear();
      for (; end != groups.end() && (end == first || bases_.get_byte_count() < base_bytes_); ++end)
        add_bases(*end);
      kernels::BoundInput input{};
      input.bases = bases_.multiply(genotypes, stream);
      input.fold_count = segments_.study.folds;
      input.output = output;
      for (const TileGroup& group : std::span(first, end)) {
        for (const MatrixTile& tile : group.tiles) {
          add_tile(tile, group.first_base, input);
          if (products_.get_byte_count() >= base_bytes_ * segments_.plane_count || input.item_count > 1 << 30)
            bound_tiles(genotypes, input, stream);
        }
      }
      if (!tiles_.empty()) bound_tiles(genotypes, input, stream);
    }
  }

  int get_subject_count(const Selector& selector, int code) const {
    return selector.position < 0 ? segments_.study.subjects : selector.subject_counts[code];
  }

  void add_bases(TileGroup& group) {
    const Selector& outer = group.tiles.front().selectors[0];
    group.first_base = bases_.get_product_count();
    for (int level = 0; level < outer.levels; ++level) {
      bases_.add({{outer.position, -1}, {level, 0}}, get_subject_count(outer, level), group.rows,
                 group.lanes);
    }
  }

  void add_tile(const MatrixTile& tile, int first_base, kernels::BoundInput& input) {
    const auto& [outer, inner] = tile.selectors;
    const int state_count = inner.levels - 1 + (inner.has_missing ? 1 : 0);
    tiles_.push_back({tile.index, tile.get_positions(), outer.levels, state_count, inner.levels - 1,
                      tile.rows, tile.lanes, first_base, products_.get_product_count(), input.item_count});
    input.item_count += tile.rows.count * tile.lanes.count * group_pair_items_;
    for (int level = 0; level < outer.levels; ++level) {
      for (int state = 1; state <= state_count; ++state) {
        const int code = state < inner.levels ? state : kernels::kMissingCode;
        products_.add({tile.get_positions(), {level, code}},
                      std::min(get_subject_count(outer, level), inner.subject_counts[code]), tile.rows,
                      tile.lanes);
      }
    }
  }

  void bound_tiles(const TensorGenotypes& genotypes, kernels::BoundInput& input, Stream& stream) {
    input.products = products_.multiply(genotypes, stream);
    input.tiles = stream.upload(tiles_, device_tiles_);
    input.tile_count = static_cast<int>(tiles_.size());
    const int block_count =
        kernels::divide_rounding_up(input.item_count, kernels::kBoundThreads / kernels::kWarpSize);
    stream.launch("screen combinations", bound_, {block_count, kernels::kBoundThreads, shared_bytes_}, input);
    products_.clear();
    tiles_.clear();
    input.item_count = 0;
  }

  void (*bound_)(kernels::BoundInput) = nullptr;
  int group_pair_items_ = 0;
  std::size_t shared_bytes_ = 0;
  std::size_t base_bytes_ = 0;
  int side_ = 20 * kTileMultiple;  // in groups
  ProductSet bases_;
  ProductSet products_;
  std::vector<kernels::CompactedTile> tiles_;
  Buffer<kernels::CompactedTile> device_tiles_;
};

}  // namespace

std::unique_ptr<DeviceScreen> make_large_cohort_launcher(const DeviceInfo& device,
                                                         const DeviceSegments& segments, std::size_t budget) {
  return std::make_unique<LargeCohortLauncher>(device, segments, budget);
}

}  // namespace episweep::gpu
