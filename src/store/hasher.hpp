#pragma once

#include <fmt/format.h>

#define XXH_STATIC_LINKING_ONLY  // exposes the size of the state, so that it needs no allocation
#include <xxhash.h>

#include <cstdint>
#include <string>
#include <type_traits>

namespace episweep {

// XXH3 of sequences of numbers, and of sequences of those.
class Hasher {
 public:
  Hasher() { XXH3_128bits_reset(&state_); }

  // The length goes first, so that ("ab", "c") and ("a", "bc") differ.
  template <typename Sequence>
  Hasher& add(const Sequence& items) {
    const std::uint64_t size = items.size();
    XXH3_128bits_update(&state_, &size, sizeof size);
    if constexpr (std::is_arithmetic_v<typename Sequence::value_type>) {
      XXH3_128bits_update(&state_, items.data(), size * sizeof(typename Sequence::value_type));
    } else {
      for (const auto& item : items) add(item);
    }
    return *this;
  }

  std::string hex() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(&state_);
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  }

 private:
  XXH3_state_t state_{};
};

}  // namespace episweep
