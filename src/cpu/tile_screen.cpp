#include "cpu/tile_screen.hpp"

namespace episweep {
namespace {

constexpr std::size_t kListBytesOfAllThreads = std::size_t{64} << 20;
constexpr std::size_t kWordBytesOfAllThreads = std::size_t{96} << 20;

}  // namespace

SharedScreen::SharedScreen(const Problem& problem, int order, Counting counting)
    : problem(problem),
      counting(counting),
      weights(problem, order, SumPrecision::tallied),
      word_kernels(choose_word_kernels(weights.third_plane)),
      panels(problem, weights, word_kernels.pack_lanes) {}

const SharedLists& SharedScreen::lists() const {
  std::call_once(lists_made_, [this] { lists_.emplace(problem, weights, panels); });
  return *lists_;
}

TileScreen::TileScreen(const SharedScreen& shared, int threads)
    : shared_(shared), list_bytes_(kListBytesOfAllThreads / threads) {
  if (shared.weights.kind == BoundKind::accuracy && shared.counting != Counting::lists) {
    words_.emplace(shared.problem, shared.weights, shared.panels, shared.word_kernels,
                   kWordBytesOfAllThreads / threads);
  }
}

ListScreen& TileScreen::lists() { return lists_ ? *lists_ : lists_.emplace(shared_.lists(), list_bytes_); }

void TileScreen::screen(const Tile& tile, const float* cutoffs, const Pass& pass) {
  if (!words_) return lists().screen(tile, cutoffs, pass);
  // A factor among the steps must not keep the others from the word screen.
  for (int first = 0, end = 0; first < tile.run; first = end) {
    const bool has_choice = words_->can_screen(tile, first);
    while (end < tile.run && words_->can_screen(tile, end) == has_choice) ++end;
    const Tile part = tile.steps(first, end);
    const Pass pass_part = [&pass, first](int step, int lane) { pass(first + step, lane); };
    if (has_choice && (shared_.counting == Counting::words ||
                       words_->cycles(part) < ListScreen::cycles(shared_.problem, shared_.panels, part))) {
      words_->screen(part, cutoffs, pass_part);
    } else {
      lists().screen(part, cutoffs, pass_part);
    }
  }
}

}  // namespace episweep
