#include <stdexcept>

#include "cuda/cuda_backend.hpp"

namespace episweep {

bool has_gpu_driver() { return false; }

GpuStatus find_gpu() { return {false, "this program was built without the CUDA toolkit"}; }

std::vector<GpuScreen> list_gpu_screens(const Problem& /*problem*/, int /*order*/) { return {}; }

std::unique_ptr<Backend> make_cuda_backend(const Problem& /*problem*/, int /*order*/, bool /*prune*/,
                                           GpuScreen /*screen*/) {
  throw std::logic_error(find_gpu().description);
}

}  // namespace episweep
