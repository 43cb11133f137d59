#pragma once

#include <span>
#include <vector>

namespace episweep {

// Keeps the entries at `positions`, which ascend. An empty vector stays empty.
template <typename T>
void keep_only(std::vector<T>& values, std::span<const int> positions) {
  if (values.empty() || positions.size() == values.size()) return;
  T* const entries = values.data();  // a store of bytes could alias the vector's own pointer
  for (std::size_t i = 0; i < positions.size(); ++i) std::swap(entries[i], entries[positions[i]]);
  values.erase(values.begin() + positions.size(), values.end());
}

}  // namespace episweep
