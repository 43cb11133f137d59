#include <cstdlib>

#include "backends/platforms.hpp"
#include "cuda/cuda_backend.hpp"

namespace episweep::test {

std::vector<Platform> platforms() {
  const GpuStatus gpu = find_gpu();
  std::vector<Platform> all;
  const auto add_platform = [&](GpuScreen screen, const std::string& suffix, const char* megabytes) {
    const auto make = [=](const Problem& problem, int order, bool prune) {
      setenv("EPISWEEP_GPU_MEMORY_MB", megabytes, 1);
      return make_cuda_backend(problem, order, prune, screen);
    };
    std::string name = "gpu_" + std::string(get_spec(screen).name) + suffix;
    std::ranges::replace(name, '-', '_');
    all.push_back({name, make, 1, gpu.usable ? "" : gpu.description});
    if (screen != GpuScreen::popcount) std::erase(all.back().statistics, Statistic::surv);
  };
  for (const GpuScreenSpec& spec : kGpuScreens) add_platform(spec.screen, "", "");
  for (const GpuScreen screen : {GpuScreen::small_wgmma, GpuScreen::large_wgmma})
    add_platform(screen, "_streamed", "0.1");
  return all;
}

}  // namespace episweep::test
