#include "cpu/words/operands.hpp"

#include <algorithm>

namespace episweep {
namespace {

template <typename T>
void copy_lane(const T* pack, int lane, int pack_lanes, std::size_t count, T* out) {
  for (std::size_t i = 0; i < count; ++i) out[i] = pack[i * pack_lanes + lane];
}

}  // namespace

void Operands::PlaneStore::reshape(const SortedParent& parent, int count, int width) {
  words_each = static_cast<std::size_t>(parent.words()) * width;
  margins_each = parent.totals.size() * width;
  words.resize(std::max(words.size(), count * words_each));
  margins.resize(std::max(margins.size(), count * margins_each));
}

Operands::Operands(const Problem& problem, const ScreenWeights& weights, const Panels& panels,
                   const WordKernels& kernels)
    : problem_(problem), weights_(weights), panels_(panels), kernels_(kernels) {}

// Transposing fills at most one pack more than it is asked for.
int Operands::held_packs() const {
  return std::min(panels_.lanes(), problem_.size() + 2 * panels_.pack_lanes()) / panels_.pack_lanes();
}

double Operands::bytes(double words, double lists) const {
  constexpr int kSortingBytes = 14 * kWordSubjects;
  const int lanes = held_packs() * panels_.pack_lanes() + kMaxTileRun;
  return (words + lists) * lanes * panels_.planes() * sizeof(std::uint32_t) + words * kSortingBytes;
}

const SortedParent& Operands::sort_parent(const Tile& tile) {
  const auto positions = tile.parent();
  if (sorter_ && std::ranges::equal(parent_positions_, positions)) return parent_;
  parent_positions_.assign(positions.begin(), positions.end());
  if (!sorter_) sorter_.emplace(problem_, weights_, panels_.pack_lanes());
  sorter_->sort(positions, parent_);
  packs_.reshape(parent_, held_packs(), panels_.planes() * panels_.pack_lanes());
  steps_.reshape(parent_, kMaxTileRun, panels_.planes());
  transposed_panel_ = -1;
  return parent_;
}

SortedPlanes Operands::pack(const WordJob& job, int first_position, int end_position) {
  const int panel = first_position / panels_.lanes();
  const int index = first_position % panels_.lanes() / panels_.pack_lanes();
  if (panel != transposed_panel_ || index >= transposed_packs_) {
    const int lanes = std::min(panels_.lanes(), end_position - panel * panels_.lanes());
    transposed_panel_ = panel;
    transposed_packs_ = (lanes + panels_.pack_lanes() - 1) / panels_.pack_lanes();
    kernels_.transpose(parent_, panels_.rows(panel), transposed_packs_, packs_.words.data());
  }
  kernels_.find_margins(job, packs_.at(index));
  return packs_.at(index);
}

void Operands::gather_steps(const WordJob& job, const Tile& tile) {
  const int width = panels_.pack_lanes();
  const int first = tile.position(0, tile.prefix_size - 1);
  SortedPlanes planes{};
  for (int step = 0; step < tile.run; ++step) {
    const int lane = (first + step) % width;
    if (step == 0 || lane == 0) planes = pack(job, first + step - lane, problem_.size());
    copy_lane(planes.words, lane, width, steps_.words_each, steps_.at(step).words);
    copy_lane(planes.margins, lane, width, steps_.margins_each, steps_.at(step).margins);
  }
}

}  // namespace episweep
