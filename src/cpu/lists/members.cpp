#include "cpu/lists/members.hpp"

#include <numeric>

#include "screen/weights.hpp"

namespace episweep {

void Members::list(const Variable& variable) {
  subjects_.resize(count(variable));
  starts_ = {0};

  std::uint32_t* next = subjects_.data();
  for (const int state : counted_states(variable)) {
    variable.for_each_in(state, [&next](int subject) { *next++ = subject; });
    starts_.push_back(starts_.back() + variable.count(state));
  }
}

void Members::list_everyone(int subjects) {
  subjects_.resize(subjects);
  std::iota(subjects_.begin(), subjects_.end(), 0);
  starts_ = {0, subjects};
}

}  // namespace episweep
