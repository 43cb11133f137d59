#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace episweep {

// Runs the work with exactly this many threads, even where that is more than there are CPUs.
template <typename Work>
auto with_threads(int threads, Work work) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(threads).execute(work);
}

}  // namespace episweep
