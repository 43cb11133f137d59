#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "cohort/string_list.hpp"

namespace episweep {

// Finds strings in a list, which must outlive it. For millions of IDs, std::unordered_map's node per string
// takes five times the memory and time.
class StringIndex {
 public:
  explicit StringIndex(const StringList& strings);

  // The first position of `text`.
  std::optional<int> find(std::string_view text) const;
  // Each position whose string also comes earlier, ascending.
  const std::vector<int>& repeats() const { return repeats_; }

 private:
  struct Slot {
    std::uint32_t hash = 0;  // spares most visits to the list
    int position = -1;
  };

  // The slot that holds `text`, or else the free one for it.
  std::size_t slot_of(std::string_view text, std::uint32_t hash) const;

  const StringList& strings_;
  std::vector<Slot> slots_;
  std::vector<int> repeats_;
};

}  // namespace episweep
