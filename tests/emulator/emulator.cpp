#include "emulator/emulator.hpp"

#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdio>
#include <cstdlib>

#include <memory>
#include <mutex>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "emulator/async_barriers.hpp"

// ASan's fake stack frames belong to an OS thread, but a fibre's frames outlive the thread that launched it.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the name is ASan's.
const char* __asan_default_options() { return "detect_stack_use_after_return=0"; }

namespace episweep {

namespace kernels {
alignas(128) std::uint32_t block_shared_words[emulator::kMostSharedBytes / sizeof(std::uint32_t)];
}

namespace emulator {
namespace {

namespace context = boost::context;

constexpr std::size_t kWarpSize = 32;
constexpr std::size_t kDefaultSharedBytes = 48 << 10;  // only rings of operands need more
constexpr std::size_t kStackBytes = 256 << 10;

enum class State { ready, at_block_barrier, at_warp_barrier, at_async_barrier, finished };

const std::function<void()>* current_kernel = nullptr;

// Its fibre outlives a kernel, because making one costs far more than running a small kernel on it.
class Thread {
 public:
  Thread()
      : other_side_(std::allocator_arg, context::protected_fixedsize_stack(kStackBytes),
                    [this](context::fiber&& scheduler) {
                      other_side_ = std::move(scheduler);
                      while (current_kernel != nullptr) {
                        (*current_kernel)();
                        stop(State::finished);
                      }
                      return std::move(other_side_);
                    }) {}
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  // With no kernel to run, the fibre returns.
  ~Thread() { resume(); }

  void resume() { switch_sides(); }

  void stop(State reason) {
    state = reason;
    switch_sides();
  }

  bool can_run() const {
    return state == State::ready || (state == State::at_async_barrier && is_phase_complete(barrier, parity));
  }

  State state = State::finished;
  // What it waits for in the state `at_async_barrier`.
  std::uint32_t barrier = 0;
  std::uint32_t parity = 0;

 private:
  void switch_sides() {
    context::fiber target = std::move(other_side_);
    other_side_ = std::move(target).resume();
  }

  context::fiber other_side_;
};

std::vector<std::unique_ptr<Thread>> all_threads;
Thread* running = nullptr;
// The next exchange of a warp must not overwrite the last one while that is being read.
struct WarpExchange {
  std::array<std::array<Words, kWarpSize>, 2> buffers;
  int written_buffer = 0;
};
std::array<WarpExchange, kWarpSize> exchanges;  // by warp
std::mutex grid_mutex;
Fault fault = Fault::none;
bool grid_has_producer = false;
Schedule schedule = Schedule::ascending;
std::minstd_rand shuffler;

void arrange(std::vector<unsigned>& order) {
  std::iota(order.begin(), order.end(), 0);
  if (schedule == Schedule::descending) std::ranges::reverse(order);
  if (schedule == Schedule::shuffled) std::ranges::shuffle(order, shuffler);
}

// Makes the threads ready if all of them are in `state`.
bool release_barrier(std::span<const std::unique_ptr<Thread>> threads, State state) {
  if (!std::ranges::all_of(threads, [state](const auto& thread) { return thread->state == state; }))
    return false;
  for (const auto& thread : threads) thread->state = State::ready;
  return true;
}

// A warp runs until it has to wait for another, so it gets as far ahead of them as it can. Returns whether
// any of its threads ran.
bool run_warp(std::size_t warp, std::size_t threads) {
  static std::vector<unsigned> lanes;
  const std::size_t first = warp * kWarpSize;
  lanes.resize(std::min(kWarpSize, threads - first));
  arrange(lanes);
  bool has_run = false;
  while (true) {
    for (const unsigned lane : lanes) {
      running = all_threads[first + lane].get();
      if (!running->can_run()) continue;
      place.thread.x = first + lane;
      running->resume();
      has_run = true;
    }
    if (lanes.size() < kWarpSize ||
        !release_barrier(std::span(all_threads).subspan(first, kWarpSize), State::at_warp_barrier))
      return has_run;
    exchanges[warp].written_buffer ^= 1;
  }
}

void run_block(std::size_t threads) {
  std::vector<unsigned> warps((threads + kWarpSize - 1) / kWarpSize);
  const auto block = std::span(all_threads).first(threads);
  reset_barriers();
  release_barrier(block, State::finished);
  while (std::ranges::any_of(block, [](const auto& thread) { return thread->state != State::finished; })) {
    arrange(warps);
    bool has_run = false;
    for (const unsigned warp : warps) has_run = run_warp(warp, threads) || has_run;
    if (!release_barrier(block, State::at_block_barrier) && !has_run)
      fail("some threads wait at a barrier that others never reach");
  }
}

}  // namespace

void set_schedule(Schedule new_schedule) {
  schedule = new_schedule;
  shuffler.seed(1);
}

void set_fault(Fault new_fault) { fault = new_fault; }

bool is_struck_by(Fault candidate) { return fault == candidate && grid_has_producer; }

bool run_grid(unsigned blocks, unsigned threads, std::size_t shared_bytes,
              const std::function<void()>& kernel) {
  if (blocks == 0 || threads == 0 || threads > 1024 || shared_bytes > kMostSharedBytes) return false;
  const std::scoped_lock lock(grid_mutex);
  grid_has_producer = shared_bytes > kDefaultSharedBytes;
  while (all_threads.size() < threads) all_threads.push_back(std::make_unique<Thread>());
  place.threads.x = threads;
  place.blocks.x = blocks;
  const std::span shared = std::as_writable_bytes(std::span(kernels::block_shared_words));
  ASAN_POISON_MEMORY_REGION(shared.data(), shared.size());
  ASAN_UNPOISON_MEMORY_REGION(shared.data(), shared_bytes);
  current_kernel = &kernel;
  std::vector<unsigned> order(blocks);
  arrange(order);
  for (const unsigned block : order) {
    place.block.x = block;
    // Shared memory starts with whatever was there before.
    std::ranges::fill(shared.first(shared_bytes), std::byte{0xa5});
    run_block(threads);
  }
  current_kernel = nullptr;
  return true;
}

void sync_block() {
  if (!is_struck_by(Fault::no_block_barrier)) running->stop(State::at_block_barrier);
}

const std::array<Words, kWarpSize>& exchange_in_warp(Words words) {
  WarpExchange& exchange = exchanges[place.thread.x / kWarpSize];
  auto& given = exchange.buffers[exchange.written_buffer];
  given[place.thread.x % kWarpSize] = words;
  running->stop(State::at_warp_barrier);
  return given;
}

void wait_for_barrier(std::uint32_t address, std::uint32_t parity) {
  // A ring's full barriers are the ones at multiples of 16.
  if (is_struck_by(address % 16 == 0 ? Fault::no_full_barrier : Fault::no_empty_barrier) ||
      is_phase_complete(address, parity))
    return;
  running->barrier = address;
  running->parity = parity;
  running->stop(State::at_async_barrier);
}

void fail(const char* reason) {
  std::fprintf(stderr, "emulator: %s\n", reason);
  std::abort();
}

}  // namespace emulator
}  // namespace episweep
