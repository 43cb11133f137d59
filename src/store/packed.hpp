#pragma once

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>
#include <type_traits>
#include <vector>

namespace episweep {

static_assert(std::endian::native == std::endian::little,
              "stored numbers and their hashes are little-endian");

// Long lists go into one CBOR byte string, which costs far less than a JSON value per item.
template <typename Item>
nlohmann::json packed(const std::vector<Item>& items) {
  static_assert(std::is_arithmetic_v<Item> || std::has_unique_object_representations_v<Item>);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(items.data());
  return nlohmann::json::binary({bytes, bytes + items.size() * sizeof(Item)});
}

template <typename Item>
std::vector<Item> unpacked(const nlohmann::json& json) {
  const std::vector<std::uint8_t>& bytes = json.get_binary();
  std::vector<Item> items(bytes.size() / sizeof(Item));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
  return items;
}

}  // namespace episweep
