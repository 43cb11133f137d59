#include "backends/emulated_platforms.hpp"

namespace episweep::test {

// The last two fall back to mma.sync. With less shared memory, they have shorter rings and more passes.
std::vector<Platform> platforms() {
  const std::vector kinds = {emulator::kHopper, emulator::kAda, emulator::kHopper, emulator::kAmpere};
  std::vector<Platform> all = {emulated("small_cohort", GpuScreen::small_wgmma, kinds),
                               emulated("large_cohort", GpuScreen::large_wgmma, kinds)};
  // The log-rank rule has only the popcount screen.
  for (Platform& platform : all) std::erase(platform.statistics, Statistic::surv);
  return all;
}

}  // namespace episweep::test
