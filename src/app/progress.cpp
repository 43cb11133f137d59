#include "app/progress.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <string>
#include <utility>

namespace episweep {
namespace {

using namespace std::chrono_literals;

constexpr int kBarWidth = 30;
constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

void Progress::update(int order, double fraction, Seconds now) {
  if (std::exchange(order_, order) != order) {
    started_ = now;
    first_fraction_ = fraction;
    next_report_ = now + pause_after(0s);
    if (terminal_ != nullptr) draw_bar(fraction, fmt::format("{:.1f}%", 100 * fraction));
  }
  if (fraction >= 1) erase_bar();
  if (now < next_report_ || fraction <= first_fraction_ || fraction >= 1) return;

  const Seconds elapsed = now - started_;
  next_report_ = now + pause_after(elapsed);
  const std::string state = fmt::format("{:.1f}%, about {} left", 100 * fraction,
                                        rounded(elapsed * (1 - fraction) / (fraction - first_fraction_)));
  if (terminal_ == nullptr) {
    spdlog::info("{}: {}", label(), state);
  } else {
    draw_bar(fraction, state);
  }
}

std::string Progress::label() const { return order_ > 0 ? fmt::format("Order {}", order_) : stage_zero_; }

void Progress::draw_bar(double fraction, std::string_view state) {
  const std::string done(static_cast<std::size_t>(fraction * kBarWidth), '#');
  fmt::print(terminal_, "{}{} [{:-<{}}] {}", kEraseLine, label(), done, kBarWidth, state);
  bar_shown_ = true;
}

// Log lines thin out, so that a search of days leaves a log that can still be read.
Seconds Progress::pause_after(Seconds elapsed) const {
  return terminal_ != nullptr ? Seconds(200ms) : std::clamp<Seconds>(elapsed / 4, 5s, 15min);
}

void Progress::erase_bar() {
  if (std::exchange(bar_shown_, false)) std::fputs(kEraseLine, terminal_);
}

}  // namespace episweep
