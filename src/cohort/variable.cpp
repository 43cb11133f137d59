#include "cohort/variable.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

namespace episweep {
namespace {

static_assert(std::endian::native == std::endian::little, "eight states are handled as one word");

constexpr std::uint64_t kLowBitOfEachByte = 0x0101010101010101;

std::uint8_t bytes_to_bits(std::uint64_t bytes) {
  return static_cast<std::uint8_t>(((bytes & kLowBitOfEachByte) * 0x0102040810204080) >> 56);
}

constexpr auto kBitsToBytes = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    for (int bit = 0; bit < 8; ++bit) table[bits] |= std::uint64_t{(bits >> bit) & 1} << (8 * bit);
  }
  return table;
}();

}  // namespace

// One vectorised pass per level is several times faster than a histogram's dependent stores.
int count_equal(std::span<const std::uint8_t> states, std::uint8_t state) {
  constexpr std::size_t kChunk = 240;
  int total = 0;
  for (std::size_t start = 0; start < states.size(); start += kChunk) {
    std::uint8_t count = 0;
    for (const std::uint8_t value : states.subspan(start, std::min(kChunk, states.size() - start))) {
      count += value == state ? 1 : 0;
    }
    total += count;
  }
  return total;
}

Variable::Variable(std::string name, std::vector<std::string> level_names,
                   std::span<const std::uint8_t> states, Kind kind)
    : name_(std::move(name)), subjects_(static_cast<int>(states.size())), kind_(kind) {
  const auto given = static_cast<std::uint8_t>(level_names.size());
  std::vector<std::uint8_t> renumbered(states.size());
  std::ranges::transform(states, renumbered.begin(), [given](std::uint8_t s) { return std::min(s, given); });
  int untyped = subjects_;
  for (std::string& level_name : level_names) {
    const auto next = static_cast<std::uint8_t>(levels());
    if (const int count = count_equal(renumbered, next); count > 0) {
      level_names_.push_back(std::move(level_name));
      counts_.push_back(count);
      untyped -= count;
    } else {
      for (std::uint8_t& state : renumbered) state -= state > next ? 1 : 0;
    }
  }
  if (untyped > 0 || counts_.empty()) counts_.push_back(untyped);
  pack(renumbered);
}

void Variable::pack(std::span<const std::uint8_t> states) {
  bits_.resize(static_cast<std::size_t>(planes()) * words());
  for (int word = 0; word < words(); ++word) {
    std::array<std::uint64_t, 8> octets{};
    std::memcpy(octets.data(), &states[64 * word], std::min(64, subjects_ - 64 * word));
    for (int plane = 0; plane < planes(); ++plane) {
      std::uint64_t packed = 0;
      for (int i = 0; i < 8; ++i) packed |= std::uint64_t{bytes_to_bits(octets[i] >> plane)} << (8 * i);
      bits_[plane * words() + word] = packed;
    }
  }
}

void Variable::unpack(std::span<std::uint8_t> out) const {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(bits_.data());
  const std::size_t plane_bytes = sizeof(std::uint64_t) * words();
  const std::size_t subjects = subjects_;
  const auto unpack_planes = [=](auto planes) {
    const auto octet = [&](std::size_t index) {
      std::uint64_t states = 0;
      for (int plane = 0; plane < planes; ++plane)
        states |= kBitsToBytes[bytes[plane * plane_bytes + index]] << plane;
      return states;
    };
    for (std::size_t index = 0; index < subjects / 8; ++index) {
      const std::uint64_t states = octet(index);
      std::memcpy(&out[8 * index], &states, sizeof(states));
    }
    if (subjects % 8 == 0) return;
    const std::uint64_t last = octet(subjects / 8);
    std::memcpy(&out[subjects - subjects % 8], &last, subjects % 8);
  };
  // As a constant, a variant's two planes are unrolled.
  planes() == 2 ? unpack_planes(std::integral_constant<int, 2>()) : unpack_planes(planes());
}

std::vector<std::uint8_t> Variable::unpacked() const {
  std::vector<std::uint8_t> states(subjects_);
  unpack(states);
  return states;
}

void Variable::select(int state, std::span<std::uint64_t> out) const {
  std::ranges::fill(out, ~std::uint64_t{0});
  for (int plane = 0; plane < planes(); ++plane) {
    const std::uint64_t flip = ((state >> plane) & 1) != 0 ? 0 : ~std::uint64_t{0};
    const std::uint64_t* plane_bits = &bits_[plane * out.size()];
    for (std::size_t word = 0; word < out.size(); ++word) out[word] &= plane_bits[word] ^ flip;
  }
  if (subjects_ % 64 != 0) out.back() &= (std::uint64_t{1} << (subjects_ % 64)) - 1;
}

int Variable::commonest_level() const {
  return static_cast<int>(std::max_element(counts_.begin(), counts_.begin() + levels()) - counts_.begin());
}

}  // namespace episweep
