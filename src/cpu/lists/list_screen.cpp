#include "cpu/lists/list_screen.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace episweep {
namespace {

constexpr std::size_t kMaxTableBytes = std::size_t{32} << 20;
constexpr std::size_t kMaxMembersToKeep = 15'000'000;

}  // namespace

SharedLists::SharedLists(const Problem& problem, const ScreenWeights& weights, const Panels& panels)
    : problem(problem),
      weights(weights),
      panels(panels),
      kernels(choose_list_kernels(weights)),
      empty_prefix(PrefixBuilder(problem.study(), weights, panels.pack_lanes()).empty_prefix()) {
  std::size_t all_members = 0;
  for (const Variable& variable : problem.variables()) all_members += Members::count(variable);
  if (all_members > kMaxMembersToKeep) return;
  members.resize(problem.size());
  for (int position = 0; position < problem.size(); ++position) members[position].list(problem.at(position));
}

ListScreen::ListScreen(const SharedLists& shared, std::size_t list_bytes)
    : shared_(shared),
      list_bytes_(list_bytes),
      builder_(shared.problem.study(), shared.weights, shared.panels.pack_lanes()),
      prefixes_(kMaxTileRun) {}

bool ListScreen::can_screen(const Tile& tile, int step) const {
  std::size_t cells = 1;
  for (int depth = 0; depth < tile.prefix_size; ++depth) {
    const Variable& variable = shared_.problem.at(tile.position(step, depth));
    if (variable.missing() > 0 && shared_.weights.third_plane != ThirdPlane::missing) return false;
    cells *= variable.levels();
  }
  const std::size_t cell_bytes = sizeof(std::int32_t) * kUnitsPerRow * shared_.panels.pack_lanes() *
                                 shared_.weights.channels().size() * shared_.problem.study().rows();
  return cells <= kMaxPrefixCells && cells * cell_bytes <= kMaxTableBytes;
}

double ListScreen::cycles(const Problem& problem, const Panels& panels, const Tile& tile) {
  constexpr int kRowsInCache = 16'000;
  const Study& study = problem.study();
  const int step = tile.run / 2;
  const Variable& variable = problem.at(tile.position(step, tile.prefix_size - 1));
  const double members = 1.0 * study.repeats * Members::count(variable);
  double lists = study.splits();
  for (const int position : tile.parent()) lists *= problem.at(position).levels();
  const double lanes = tile.lane_end_at(step) - tile.lane_begin;
  const double of_panel =
      members * (study.subjects > kRowsInCache ? 10 : 3) + lists * (variable.states() - 1) * 130;
  const double of_pack = lists * panels.planes() * 8 + 100;
  return tile.run * (6 * members + std::ceil(lanes / panels.lanes()) * of_panel +
                     std::ceil(lanes / panels.pack_lanes()) * of_pack);
}

const Members& ListScreen::members_at(int position) {
  if (!shared_.members.empty()) return shared_.members[position];
  members_.list(shared_.problem.at(position));
  return members_;
}

// Returns the parent of the tile's prefixes. Consecutive tiles share most of their ancestors.
const Prefix& ListScreen::build_ancestors(const Tile& tile) {
  ancestors_.resize(tile.prefix_size - 1);
  ancestor_positions_.resize(ancestors_.size(), -1);
  const Prefix* parent = &shared_.empty_prefix;
  bool changed = false;
  for (std::size_t depth = 0; depth < ancestors_.size(); parent = &ancestors_[depth++]) {
    changed = changed || ancestor_positions_[depth] != tile.first_prefix[depth];
    if (!changed) continue;
    ancestor_positions_[depth] = tile.first_prefix[depth];
    const Members& members = members_at(tile.first_prefix[depth]);
    builder_.extend(*parent, shared_.problem.at(tile.first_prefix[depth]), members, ancestors_[depth]);
    builder_.set_keys(*parent, members, ancestors_[depth]);
  }
  return *parent;
}

void ListScreen::screen(const Tile& tile, const float* cutoffs, const Pass& pass) {
  // With one panel, lists are used once, and best while they are still in the cache.
  const bool one_panel = tile.lane_end - tile.lane_begin <= shared_.panels.lanes();
  tabulated_panel_ = -1;
  std::vector<int> steps;
  std::size_t bytes = 0;
  for (int step = 0; step < tile.run; ++step) {
    if (!can_screen(tile, step)) {
      for (int lane = tile.lane_begin; lane < tile.lane_end_at(step); ++lane) pass(step, lane);
      continue;
    }
    Prefix& prefix = prefixes_[steps.size()];
    const Prefix& parent = build_ancestors(tile);
    const int position = tile.position(step, tile.prefix_size - 1);
    builder_.extend(parent, shared_.problem.at(position), members_at(position), prefix);
    steps.push_back(step);
    bytes += prefix.bytes();
    if (!one_panel && bytes < list_bytes_) continue;
    screen_steps(tile, steps, cutoffs, pass);
    steps.clear();
    bytes = 0;
  }
  if (!steps.empty()) screen_steps(tile, steps, cutoffs, pass);
}

void ListScreen::screen_steps(const Tile& tile, std::span<const int> steps, const float* cutoffs,
                              const Pass& pass) {
  const int panel_lanes = shared_.panels.lanes();
  for (int panel = tile.lane_begin / panel_lanes; panel * panel_lanes < tile.lane_end_at(steps.back());
       ++panel) {
    const auto job_of = [&](int step) {
      const int lanes = std::min(panel_lanes, tile.lane_end_at(step) - panel * panel_lanes);
      return PanelJob{shared_.problem.study(), shared_.weights, shared_.panels, panel, lanes, parts_};
    };
    if (std::exchange(tabulated_panel_, panel) != panel) {
      shared_.kernels.tabulate(job_of(tile.run - 1), shared_.empty_prefix, nullptr, table_);
      for (const Prefix& ancestor : ancestors_) {
        shared_.kernels.tabulate(job_of(tile.run - 1), ancestor, &table_, next_table_);
        std::swap(table_, next_table_);
      }
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const PanelJob job = job_of(steps[i]);
      if (job.lanes <= 0) continue;
      shared_.kernels.screen(job, prefixes_[i], table_, cutoffs, [&pass, &tile, step = steps[i]](int lane) {
        if (lane >= tile.lane_begin) pass(step, lane);
      });
    }
  }
}

}  // namespace episweep
