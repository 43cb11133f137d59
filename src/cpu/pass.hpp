#pragma once

#include <functional>

namespace episweep {

// A screen calls this for each combination of a tile that may reach a cutoff. It may raise the cutoffs.
using Pass = std::function<void(int step, int lane)>;

}  // namespace episweep
