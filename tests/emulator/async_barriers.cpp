#include "emulator/async_barriers.hpp"

#include <cstring>
#include <unordered_map>
#include <vector>

#include "kernels/primitives.cuh"

namespace episweep::emulator {
namespace {

struct Copy {
  std::uint32_t destination;
  const void* source;
  std::uint32_t byte_count;
};

struct Barrier {
  int arrival_count = 0;
  int pending_arrivals = 0;
  std::int64_t pending_bytes = 0;  // expected, but not yet started
  std::uint32_t parity = 0;        // of the phase in progress
  std::vector<Copy> copies;
};

std::unordered_map<std::uint32_t, Barrier> barriers;
std::array<std::vector<Copy>, 1024> thread_copies;

Barrier& get_barrier(std::uint32_t address) {
  const auto entry = barriers.find(address);
  if (entry == barriers.end()) fail("an mbarrier is used before it is initialized");
  return entry->second;
}

Copy start_copy(std::uint32_t destination, const void* source, std::uint32_t byte_count) {
  if ((destination | reinterpret_cast<std::uintptr_t>(source) | byte_count) % 16 != 0)
    fail("a copy is not aligned");
  std::memset(kernels::get_shared_pointer<std::byte>(destination), 0xde, byte_count);
  return {destination, source, byte_count};
}

void complete_phase_if_due(Barrier& barrier) {
  if (barrier.pending_arrivals > 0 || barrier.pending_bytes != 0) return;
  for (const Copy& copy : barrier.copies)
    std::memcpy(kernels::get_shared_pointer<std::byte>(copy.destination), copy.source, copy.byte_count);
  barrier.copies.clear();
  barrier.pending_arrivals = barrier.arrival_count;
  barrier.parity ^= 1;
}

}  // namespace

void reset_barriers() { barriers.clear(); }

void initialize_barrier(std::uint32_t address, int arrival_count) {
  barriers[address] = {arrival_count, arrival_count, 0, 0, {}};
}

void arrive_at_barrier(std::uint32_t address, std::uint32_t expected_byte_count) {
  Barrier& barrier = get_barrier(address);
  if (--barrier.pending_arrivals < 0) fail("an mbarrier has more arrivals than its phase expects");
  barrier.pending_bytes += expected_byte_count;
  if (barrier.copies.empty()) complete_phase_if_due(barrier);
}

bool is_phase_complete(std::uint32_t address, std::uint32_t parity) {
  Barrier& barrier = get_barrier(address);
  if (barrier.parity == parity) complete_phase_if_due(barrier);
  return barrier.parity != parity;
}

void start_bulk_copy(std::uint32_t destination, const void* source, std::uint32_t byte_count,
                     std::uint32_t barrier) {
  get_barrier(barrier).pending_bytes -= byte_count;
  get_barrier(barrier).copies.push_back(start_copy(destination, source, byte_count));
}

void start_thread_copy(std::uint32_t destination, const void* source) {
  thread_copies[place.thread.x].push_back(start_copy(destination, source, 16));
}

void arrive_after_thread_copies(std::uint32_t barrier) {
  get_barrier(barrier).copies.append_range(thread_copies[place.thread.x]);
  thread_copies[place.thread.x].clear();
  arrive_at_barrier(barrier);
}

}  // namespace episweep::emulator
