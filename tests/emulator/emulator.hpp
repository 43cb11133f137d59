#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>

// Runs CUDA kernels on the CPU: blocks in turn, with one fibre for each thread. A fibre runs until it has to
// wait, so a missing barrier shows as a wrong result under some schedule. A deadlock is an error.
namespace episweep::emulator {

struct Extent {
  unsigned x = 1;
  Extent() = default;
  explicit Extent(unsigned size) : x(size) {}
};

// Of the thread that is running.
struct Place {
  Extent thread;
  Extent block;
  Extent threads;
  Extent blocks;
};
inline Place place;

// The order in which blocks run, and in which a block's warps and a warp's threads run between barriers.
enum class Schedule { ascending, descending, shuffled };
void set_schedule(Schedule schedule);

// Faults that stand for mistakes in a kernel, to show that the tests notice them. They affect only the
// kernels that have a producer warp.
enum class Fault {
  none,
  swapped_fragments,
  no_block_barrier,
  no_full_barrier,
  no_empty_barrier,
  no_wgmma_wait
};
void set_fault(Fault fault);
bool is_struck_by(Fault fault);

inline constexpr std::size_t kMostSharedBytes = 227 << 10;

// False for a shape that CUDA refuses. One grid runs at a time.
bool run_grid(unsigned blocks, unsigned threads, std::size_t shared_bytes,
              const std::function<void()>& kernel);

[[noreturn]] void fail(const char* reason);

void sync_block();

// Every thread of the warp gives some words and gets everyone's, which last until it next waits. Votes,
// shuffles and matrix products follow from it.
using Words = std::array<std::uint32_t, 6>;
const std::array<Words, 32>& exchange_in_warp(Words words);

// Suspends this thread until the barrier at `address` has completed its phase of this parity.
void wait_for_barrier(std::uint32_t address, std::uint32_t parity);

}  // namespace episweep::emulator
