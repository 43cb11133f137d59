#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "app/duration.hpp"

namespace episweep {

// Shows how far a stage is: as a bar on a terminal, otherwise as occasional log lines.
class Progress {
 public:
  // `terminal` is null if there is none.
  explicit Progress(std::FILE* terminal, const char* stage_zero = "Permutations")
      : terminal_(terminal), stage_zero_(stage_zero) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase_bar(); }

  // Order 0 stands for `stage_zero`. `now` is read from any steady clock.
  void update(int order, double fraction, Seconds now);

 private:
  std::string label() const;
  Seconds pause_after(Seconds elapsed) const;
  void draw_bar(double fraction, std::string_view state);
  void erase_bar();

  std::FILE* terminal_;
  const char* stage_zero_;
  int order_ = -1;
  double first_fraction_ = 0;  // above 0 after a resumption
  Seconds started_{};
  Seconds next_report_{};
  bool bar_shown_ = false;
};

}  // namespace episweep
