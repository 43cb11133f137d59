#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cuda/gpu_screen.hpp"
#include "search/backend.hpp"
#include "search/problem.hpp"

namespace episweep {

struct GpuStatus {
  bool usable;
  std::string description;  // the devices' names, or why there is none to use
};

// Much quicker than `find_gpu`, which starts each GPU.
bool has_gpu_driver();

// Looks at all visible GPUs.
GpuStatus find_gpu();

// The screens that may be the fastest for this order on those GPUs, the most likely first.
// EPISWEEP_GPU_SCREEN replaces them with the one that it names; any other value but `auto` is an InputError.
std::vector<GpuScreen> list_gpu_screens(const Problem& problem, int order);

// Searches one order on the GPUs that work. Without `prune`, it scores every combination in full. Where
// `screen` does not suit the problem or a GPU, its fallback is used.
std::unique_ptr<Backend> make_cuda_backend(const Problem& problem, int order, bool prune, GpuScreen screen);

}  // namespace episweep
