#include "cpu/words/word_screen.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace episweep {

WordScreen::WordScreen(const Problem& problem, const ScreenWeights& weights, const Panels& panels,
                       const WordKernels& kernels, std::size_t most_bytes)
    : problem_(problem),
      weights_(weights),
      panels_(panels),
      kernels_(kernels),
      most_bytes_(most_bytes),
      operands_(problem, weights, panels, kernels),
      scratch_(static_cast<std::size_t>(kScratchVectors) * problem.study().splits() * panels.pack_lanes()),
      // A fifth of the standard deviation of a table's spread.
      least_tolerance_(0.12F * std::reduce(weights.scale.begin(), weights.scale.end(), 0.0F) /
                       std::sqrt(problem.study().subjects)),
      tolerance_(3 * least_tolerance_) {}

int WordScreen::parent_cells(const Tile& tile) const {
  int cells = 1;
  for (const int position : tile.parent()) cells *= problem_.at(position).levels();
  return cells;
}

double WordScreen::words(const Tile& tile) const {
  const Study& study = problem_.study();
  return (1.0 * study.subjects / kWordSubjects + 0.7 * parent_cells(tile) * study.folds) * study.repeats;
}

bool WordScreen::can_screen(const Tile& tile, int step) const {
  const double lists = parent_cells(tile) * problem_.study().splits();
  return parent_cells(tile) <= kMaxPrefixCells / 4 &&
         operands_.bytes(words(tile), lists) <= static_cast<double>(most_bytes_) &&
         weights_.lost_scale[tile.position(step, tile.prefix_size - 1)] != kUnscreened;
}

// The factors are fitted to timings on a Zen 5, with and without its vector popcount.
double WordScreen::cycles(const Tile& tile) const {
  const int step = tile.run / 2;
  const int lanes = tile.lane_end_at(step) - tile.lane_begin;
  const WordTier& tier =
      first_tier(left_out(tile.lane_begin, 1), left_out(tile.position(step, tile.prefix_size - 1), 1));
  const int pairs = tier.lane_planes * tier.step_planes;
  const double lists = parent_cells(tile) * problem_.study().splits();
  const double of_pack = words(tile) * (pairs + 1) * (kernels_.counts_bits_natively ? 0.9 : 2.4) +
                         lists * (pairs + 1) * 2.4 + 100;
  const double transposing = (2.0 + 1.0 * lanes / panels_.lanes()) * words(tile) * 300;
  return tile.run * std::ceil(1.0 * lanes / panels_.pack_lanes()) * of_pack + transposing;
}

const WordTier& WordScreen::first_tier(const LeftOut& lanes, const LeftOut& step) const {
  return *std::ranges::find_if(kernels_.tiers, [&](const WordTier& tier) {
    return lanes[tier.lane_planes - 1] + step[tier.step_planes - 1] <= tolerance_;
  });
}

// The sparse planes seldom hold enough subjects to matter, so the first try leaves out as many as the
// tolerance allows. The tolerance settles where few tries are in vain.
std::uint32_t WordScreen::screen_step(const WordJob& job, const Operand& lanes, const LeftOut& lanes_left_out,
                                      const Operand& step, std::uint32_t wanted) {
  constexpr float kAfterSuccess = 1.003F;
  constexpr float kAfterFailure = 0.93F;
  tolerance_ = std::clamp(tolerance_ * kAfterSuccess, least_tolerance_, 0x1p31F);
  const WordTier& tier = first_tier(lanes_left_out, left_out(step.position, 1));
  const WordTier& whole = kernels_.tiers.back();
  wanted &= tier.screen(job, lanes, step);
  if (wanted == 0 || &tier == &whole) return wanted;
  tolerance_ *= kAfterFailure;
  return wanted & whole.screen(job, lanes, step);
}

WordScreen::LeftOut WordScreen::left_out(int first, int count) const {
  const auto most = [&](int planes) {
    return static_cast<float>(
        std::max(0, std::ranges::max(std::span(panels_.scale_from_plane(planes) + first, count))));
  };
  return {most(1), most(2), 0};
}

void WordScreen::screen_pack(const WordJob& job, const Tile& tile, int first_lane, const Pass& pass) {
  const int width = panels_.pack_lanes();
  const Operand lanes{first_lane, operands_.pack(job, first_lane, tile.lane_end)};
  const LeftOut lanes_left_out = left_out(first_lane, width);
  std::uint32_t unscreened = 0;
  for (int lane = 0; lane < width; ++lane) {
    if (panels_.scale_from_plane(1)[first_lane + lane] == kUnscreened) unscreened |= 1U << lane;
  }
  const auto lanes_below = [&](int end) { return (1U << std::clamp(end - first_lane, 0, width)) - 1; };
  for (int step = 0; step < tile.run; ++step) {
    std::uint32_t passed = lanes_below(tile.lane_end_at(step)) & ~lanes_below(tile.lane_begin);
    if (const std::uint32_t wanted = passed & ~unscreened; wanted != 0) {
      const Operand variable{tile.position(step, tile.prefix_size - 1), operands_.step(step)};
      passed &= unscreened | screen_step(job, lanes, lanes_left_out, variable, wanted);
    }
    for (; passed != 0; passed &= passed - 1) pass(step, first_lane + std::countr_zero(passed));
  }
}

void WordScreen::screen(const Tile& tile, const float* cutoffs, const Pass& pass) {
  const WordJob job{operands_.sort_parent(tile), panels_, problem_.study().folds,
                    problem_.study().splits(),   cutoffs, scratch_.data()};
  operands_.gather_steps(job, tile);
  const int width = panels_.pack_lanes();
  for (int lane = tile.lane_begin / width * width; lane < tile.lane_end; lane += width) {
    screen_pack(job, tile, lane, pass);
  }
}

}  // namespace episweep
