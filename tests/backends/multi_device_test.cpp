#include <gmock/gmock.h>

#include "cpu/cpu_backend.hpp"
#include "cuda/cuda_backend.hpp"
#include "emulator/devices.hpp"
#include "engine/self_check.hpp"
#include "support/random_study.hpp"
#include "support/sweep.hpp"

// Several devices, small devices and broken ones, all emulated.
namespace episweep::test {
namespace {

using testing::HasSubstr;

Leaderboard search_on_cpu(const Problem& problem, int order) {
  return search(problem, order, *make_cpu_backend(problem, order, false), {problem.study().splits(), 5});
}

Leaderboard search_on_gpu(const Problem& problem, int order, GpuScreen screen = GpuScreen::small_wgmma) {
  return search(problem, order, *make_cuda_backend(problem, order, true, screen),
                {problem.study().splits(), 5});
}

TEST(MultiDevice, DistributesTilesAcrossHeterogeneousDevices) {
  const RandomStudy study({.subjects = 100, .variants = 26, .folds = 2, .missing_in_cases = 0.02});
  const Problem problem = study.problem();
  emulator::set_devices({emulator::kHopper, emulator::kTuring, emulator::kAmpere});
  const auto backend = make_cuda_backend(problem, 3, true, GpuScreen::small_wgmma);
  for (emulator::Device& device : emulator::devices()) device.launches = 0;
  EXPECT_TRUE(search(problem, 3, *backend, {2, 5}) == search_on_cpu(problem, 3));
  for (const emulator::Device& device : emulator::devices()) EXPECT_GT(device.launches, 0);
}

TEST(MultiDevice, SelfCheckReachesEveryDevice) {
  const RandomStudy study({.subjects = 60, .variants = 5, .folds = 2});
  const Problem problem = study.problem();
  emulator::set_devices(std::vector(8, emulator::kTuring));
  const auto backend = make_cuda_backend(problem, 2, true, GpuScreen::small_wgmma);
  for (emulator::Device& device : emulator::devices()) device.launches = 0;
  check_against_cpu(problem, 2, *backend);
  for (const emulator::Device& device : emulator::devices()) EXPECT_GE(device.launches, 12);
}

TEST(MultiDevice, StreamsCohortLargerThanDeviceMemory) {
  const RandomStudy study({.subjects = 2000, .variants = 700, .folds = 2, .missing_in_cases = 0.01});
  // With one required variant, the search is small while the cohort is not.
  const std::vector<int> required = {300};
  const Problem problem(study.variables, study.risk, study.folds, 0, required);
  for (emulator::DeviceKind kind : {emulator::kTuring, emulator::kHopper}) {
    kind.memory_bytes = 1 << 20;
    emulator::set_devices({kind});
    EXPECT_THAT(make_cuda_backend(problem, 2, true, GpuScreen::small_wgmma)->devices().at(0),
                HasSubstr("streamed"));
    EXPECT_TRUE(search_on_gpu(problem, 2) == search_on_cpu(problem, 2));
    EXPECT_TRUE(search_on_gpu(problem, 2, GpuScreen::large_wgmma) == search_on_cpu(problem, 2));
  }
}

TEST(MultiDevice, StreamedWindowsServeEveryOrder) {
  const RandomStudy study({.subjects = 30'000, .variants = 9, .folds = 2, .factor_levels = {5}});
  const Problem problem = study.problem();
  emulator::set_devices({{.memory_bytes = 1 << 20}});
  for (int order = 1; order <= 4; ++order)
    EXPECT_TRUE(search_on_gpu(problem, order) == search_on_cpu(problem, order)) << order;
}

TEST(MultiDevice, EnvironmentVariableLimitsMemory) {
  const RandomStudy study({.subjects = 2000, .variants = 40, .folds = 2});
  const Problem problem = study.problem();
  emulator::set_devices({emulator::kHopper});
  setenv("EPISWEEP_GPU_MEMORY_MB", "0.1", 1);
  EXPECT_THAT(make_cuda_backend(problem, 2, true, GpuScreen::small_wgmma)->devices().at(0),
              HasSubstr("small-wgmma screen, genotypes streamed"));
  EXPECT_TRUE(search_on_gpu(problem, 2) == search_on_cpu(problem, 2));
  unsetenv("EPISWEEP_GPU_MEMORY_MB");
}

// The first cohort is streamed in windows of a few variables. The second overflows the candidate queue.
TEST(MultiDevice, TensorScreensWorkInLittleMemory) {
  emulator::set_devices({emulator::kHopper});
  setenv("EPISWEEP_GPU_MEMORY_MB", "0.05", 1);
  for (const int subject_count : {2000, 200}) {
    const RandomStudy study(
        {.subjects = subject_count, .variants = 10, .folds = 2, .repeats = 2, .factor_levels = {5}});
    const Problem problem = study.problem();
    for (const GpuScreen screen : {GpuScreen::small_wgmma, GpuScreen::large_wgmma}) {
      EXPECT_EQ(make_cuda_backend(problem, 3, true, screen)->devices().at(0).contains("streamed"),
                subject_count == 2000);
      EXPECT_TRUE(search_on_gpu(problem, 3, screen) == search_on_cpu(problem, 3));
    }
  }
  unsetenv("EPISWEEP_GPU_MEMORY_MB");
}

TEST(MultiDevice, RunningOutOfMemorySaysWhatToDo) {
  const RandomStudy study({.subjects = 5000});
  const Problem problem = study.problem();
  for (const std::size_t bytes : {10'000, 30'000}) {
    emulator::set_devices({{.memory_bytes = bytes}});
    EXPECT_THAT([&] { search_on_gpu(problem, 2); },
                testing::ThrowsMessage<std::runtime_error>(
                    testing::AllOf(HasSubstr("out of memory"), HasSubstr("--backend cpu"))));
  }
}

TEST(MultiDevice, AnUnusableMachineSaysWhy) {
  const auto reason = [](const std::vector<emulator::DeviceKind>& kinds, int driver) {
    emulator::set_devices(kinds, driver);
    const GpuStatus status = find_gpu();
    return status.usable ? "usable" : status.description;
  };
  EXPECT_EQ(reason({}, 0), "there is no NVIDIA driver");
  EXPECT_THAT(
      reason({emulator::kHopper}, 12040),
      HasSubstr("supports CUDA 12.4 and this build needs CUDA 13, so update the driver to version 580"));
  EXPECT_THAT(reason({}, 13000), HasSubstr("no CUDA-capable device"));
  EXPECT_THAT(reason({{.works = false}}, 13000), HasSubstr("no kernel image"));
}

TEST(MultiDevice, SkipsBrokenDevice) {
  const RandomStudy study({.variants = 6});
  const Problem problem = study.problem();
  emulator::set_devices({{.works = false}, emulator::kTuring});
  EXPECT_THAT(find_gpu().description, HasSubstr("not used"));
  EXPECT_TRUE(search_on_gpu(problem, 2) == search_on_cpu(problem, 2));
  EXPECT_EQ(emulator::devices()[0].launches, 0);
}

}  // namespace
}  // namespace episweep::test
