#include "emulator/matrix_products.hpp"

#include <bit>
#include <cstring>
#include <optional>
#include <vector>

#include "kernels/primitives.cuh"

namespace episweep::emulator {
namespace {

// The 256 bits of a row of A or a column of B.
using BitVector = std::array<std::uint64_t, 4>;

struct Wgmma {
  std::span<Fragment> d;
  std::array<BitVector, 2> rows;  // this thread's, unless they are in shared memory
  std::optional<std::uint64_t> a;
  std::uint64_t b;
  bool accumulate;
  std::size_t group;
};

struct WgmmaQueue {
  std::vector<Wgmma> pending;
  std::size_t group_count = 0;
};

std::array<WgmmaQueue, 1024> wgmma_queues;  // by thread

unsigned get_lane() { return place.thread.x % 32; }

std::uint32_t count_common_bits(const BitVector& a, const BitVector& b) {
  return std::popcount(a[0] & b[0]) + std::popcount(a[1] & b[1]) + std::popcount(a[2] & b[2]) +
         std::popcount(a[3] & b[3]);
}

// Lane 4 x `group` + t has word t of the vector in register `first`, and word 4 + t in register `second`.
BitVector collect_vector(const std::array<Words, 32>& warp, unsigned group, int first, int second) {
  std::array<std::uint32_t, 8> words{};
  for (unsigned t = 0; t < 4; ++t) {
    words[t] = warp[4 * group + t][first];
    words[4 + t] = warp[4 * group + t][second];
  }
  return std::bit_cast<BitVector>(words);
}

// Rows groupID and groupID + 8 of an A fragment that is in registers 0 to 3.
std::array<BitVector, 2> collect_rows(const std::array<Words, 32>& warp) {
  const int swap = is_struck_by(Fault::swapped_fragments) ? 3 : 0;
  return {collect_vector(warp, get_lane() / 4, 0, 2 ^ swap),
          collect_vector(warp, get_lane() / 4, 1 ^ swap, 3)};
}

// A core matrix has 8 rows of 16 bytes. The descriptor has the start, the distance between core matrices
// along K, and that between those along M or N.
BitVector read_vector(std::uint64_t descriptor, unsigned index) {
  if (descriptor >> 46 != 0) fail("a matrix descriptor asks for swizzling or a base offset");
  const auto get_field = [&](int shift) {
    return static_cast<std::uint32_t>(descriptor >> shift & 0x3fff) * 16;
  };
  const std::byte* first =
      kernels::get_shared_pointer<std::byte>(get_field(0) + index / 8 * get_field(32) + index % 8 * 16);
  BitVector vector;
  std::memcpy(&vector[0], first, 16);
  std::memcpy(&vector[2], first + get_field(16), 16);
  return vector;
}

// Element i of an accumulator fragment is row groupID + 8 (i / 2) and column 2 threadID_in_group + i % 2.
template <typename GetColumn>
void add_products(Fragment& sums, const std::array<BitVector, 2>& rows, GetColumn get_column) {
  for (unsigned k = 0; k < 2; ++k) {
    const BitVector column = get_column(2 * (get_lane() % 4) + k);
    sums[k] += count_common_bits(rows[0], column);
    sums[2 + k] += count_common_bits(rows[1], column);
  }
}

void finish_wgmma(Wgmma& wgmma) {
  if (wgmma.a) {
    const unsigned row = place.thread.x / 32 % 4 * 16 + get_lane() / 4;
    const unsigned swap = is_struck_by(Fault::swapped_fragments) ? 8 : 0;
    wgmma.rows = {read_vector(*wgmma.a, row ^ swap), read_vector(*wgmma.a, (row + 8) ^ swap)};
  }
  for (unsigned first = 0; Fragment& sums : wgmma.d) {
    if (!wgmma.accumulate) sums = {};
    add_products(sums, wgmma.rows, [&](unsigned column) { return read_vector(wgmma.b, first + column); });
    first += 8;
  }
}

}  // namespace

Fragment mma_and_popcount(const Fragment& a, const std::array<std::uint32_t, 2>& b, const Fragment& c) {
  const auto& warp = exchange_in_warp({a[0], a[1], a[2], a[3], b[0], b[1]});
  Fragment d = c;
  add_products(d, collect_rows(warp), [&](unsigned column) { return collect_vector(warp, column, 4, 5); });
  return d;
}

Fragment load_matrices(std::uint32_t address) {
  if (address % 16 != 0) fail("an ldmatrix row is not aligned");
  Words row{};
  std::memcpy(row.data(), kernels::get_shared_pointer<std::byte>(address), 16);
  const auto& rows = exchange_in_warp(row);
  const auto get_word = [&](unsigned matrix) { return rows[8 * matrix + get_lane() / 4][get_lane() % 4]; };
  return {get_word(0), get_word(1), get_word(2), get_word(3)};
}

void start_wgmma(std::span<Fragment> d, const Fragment& a, std::uint64_t b, bool accumulate) {
  const std::array<BitVector, 2> rows = collect_rows(exchange_in_warp({a[0], a[1], a[2], a[3]}));
  WgmmaQueue& queue = wgmma_queues[place.thread.x];
  queue.pending.push_back({d, rows, std::nullopt, b, accumulate, queue.group_count});
}

void start_wgmma(std::span<Fragment> d, std::uint64_t a, std::uint64_t b, bool accumulate) {
  WgmmaQueue& queue = wgmma_queues[place.thread.x];
  queue.pending.push_back({d, {}, a, b, accumulate, queue.group_count});
}

void commit_wgmma() { ++wgmma_queues[place.thread.x].group_count; }

void wait_for_wgmma(std::size_t pending_group_count) {
  WgmmaQueue& queue = wgmma_queues[place.thread.x];
  if (is_struck_by(Fault::no_wgmma_wait)) queue.pending.clear();
  auto end = queue.pending.begin();
  for (; end != queue.pending.end() && end->group + pending_group_count < queue.group_count; ++end)
    finish_wgmma(*end);
  queue.pending.erase(queue.pending.begin(), end);
}

}  // namespace episweep::emulator
