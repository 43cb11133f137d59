#pragma once

#include <map>

#include "cuda/gpu_screen.hpp"
#include "search/problem.hpp"

namespace episweep {

// Returns each order's screen if the job is to run on the GPUs, and nothing for the CPU. It times the
// candidates that `config.backend` allows on a sample of the job, and logs its choice. Throws an InputError
// if `backend` is cuda and no GPU works.
std::map<int, GpuScreen> select_gpu_screens(const Problem& problem, const Config& config, int thread_count);

}  // namespace episweep
