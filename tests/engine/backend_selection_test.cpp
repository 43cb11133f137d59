#include "engine/backend_selection.hpp"

#include <gtest/gtest.h>

#include "emulator/devices.hpp"
#include "support/random_study.hpp"

namespace episweep::test {
namespace {

std::map<int, GpuScreen> select_on_hopper(BackendChoice backend, int permutation_count) {
  const RandomStudy study({.subjects = 100, .variants = 12, .folds = 2});
  Config config;
  config.orders = {2};
  config.backend = backend;
  config.permutations = permutation_count;
  emulator::set_devices({emulator::kHopper});
  return select_gpu_screens(study.problem(), config, 1);
}

TEST(BackendSelection, AutoDoesNotStartGpuForShortJob) {
  EXPECT_TRUE(select_on_hopper(BackendChoice::automatic, 0).empty());
  EXPECT_EQ(emulator::devices()[0].launches, 0);
}

// The emulated GPU is orders of magnitude slower than the CPU.
TEST(BackendSelection, AutoTimesGpuForLongJobAndRejectsSlowerOne) {
  EXPECT_TRUE(select_on_hopper(BackendChoice::automatic, 1'000'000).empty());
  EXPECT_GT(emulator::devices()[0].launches, 0);
}

TEST(BackendSelection, CudaUsesFirstScreenForShortJob) {
  EXPECT_EQ(select_on_hopper(BackendChoice::cuda, 0),
            (std::map<int, GpuScreen>{{2, GpuScreen::small_wgmma}}));
}

}  // namespace
}  // namespace episweep::test
