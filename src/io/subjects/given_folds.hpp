#pragma once

#include <span>
#include <vector>

#include "io/subjects/join.hpp"

namespace episweep {

// The folds of the subjects, numbered from 0 in ascending order.
std::vector<int> decode_folds(const JoinedColumn& folds, std::span<const int> subjects);

}  // namespace episweep
