#pragma once

#include <cstddef>
#include <cstdint>

// The mbarrier objects of the running block, by their shared-memory address, and the copies that they track.
// A copy's destination holds garbage from its start, and the data only once a thread has waited for its
// phase.
namespace episweep::emulator {

void reset_barriers();
void initialize_barrier(std::uint32_t address, int arrival_count);
void arrive_at_barrier(std::uint32_t address, std::uint32_t expected_byte_count = 0);
bool is_phase_complete(std::uint32_t address, std::uint32_t parity);

void start_bulk_copy(std::uint32_t destination, const void* source, std::uint32_t byte_count,
                     std::uint32_t barrier);
// cp.async: the running thread names the barrier later.
void start_thread_copy(std::uint32_t destination, const void* source);
void arrive_after_thread_copies(std::uint32_t barrier);

}  // namespace episweep::emulator
