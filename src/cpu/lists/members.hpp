#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cohort/variable.hpp"

namespace episweep {

// The subjects in each of a variable's counted states.
class Members {
 public:
  static int count(const Variable& variable) {
    return variable.subjects() - variable.count(variable.commonest_level());
  }

  void list(const Variable& variable);
  void list_everyone(int subjects);

  int states() const { return static_cast<int>(starts_.size()) - 1; }
  std::span<const std::uint32_t> all() const { return subjects_; }
  std::span<const std::uint32_t> of_state(int state) const {
    return std::span(subjects_).subspan(starts_[state], starts_[state + 1] - starts_[state]);
  }

 private:
  std::vector<std::uint32_t> subjects_;
  std::vector<int> starts_;
};

}  // namespace episweep
