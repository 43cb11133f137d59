#pragma once

#include <csignal>

namespace episweep {

// While it lives, SIGTERM and SIGINT are only noted, so that a search can save its work first.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  static bool received();

 private:
  struct sigaction on_terminate_{};
  struct sigaction on_interrupt_{};
};

}  // namespace episweep
