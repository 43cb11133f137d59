#include "app/stop_signals.hpp"

#include <atomic>

namespace episweep {
namespace {

std::atomic<bool> signalled = false;

}  // namespace

StopSignals::StopSignals() {
  struct sigaction note{};
  note.sa_handler = [](int) { signalled = true; };
  note.sa_flags = SA_RESTART;
  sigaction(SIGTERM, &note, &on_terminate_);
  sigaction(SIGINT, &note, &on_interrupt_);
}

StopSignals::~StopSignals() {
  sigaction(SIGTERM, &on_terminate_, nullptr);
  sigaction(SIGINT, &on_interrupt_, nullptr);
}

bool StopSignals::received() { return signalled; }

}  // namespace episweep
