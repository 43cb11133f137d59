#include "io/text/string_index.hpp"

#include <bit>
#include <functional>

namespace episweep {
namespace {

std::uint32_t short_hash(std::string_view text) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
}

}  // namespace

StringIndex::StringIndex(const StringList& strings)
    : strings_(strings), slots_(std::bit_ceil(strings.size() * 3 / 2 + 1)) {
  // Hashing first lets the cache misses of successive strings overlap.
  std::vector<std::uint32_t> hashes(strings.size());
  for (std::size_t i = 0; i < hashes.size(); ++i) hashes[i] = short_hash(strings[i]);
  for (int position = 0; position < std::ssize(hashes); ++position) {
    Slot& slot = slots_[slot_of(strings[position], hashes[position])];
    if (slot.position < 0) {
      slot = {hashes[position], position};
    } else {
      repeats_.push_back(position);
    }
  }
}

std::size_t StringIndex::slot_of(std::string_view text, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
    const Slot& slot = slots_[index];
    if (slot.position < 0 || (slot.hash == hash && strings_[slot.position] == text)) return index;
  }
}

std::optional<int> StringIndex::find(std::string_view text) const {
  const int position = slots_[slot_of(text, short_hash(text))].position;
  return position < 0 ? std::nullopt : std::optional(position);
}

}  // namespace episweep
