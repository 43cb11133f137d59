#include <gmock/gmock.h>

#include <cstdlib>

#include "backends/selectivity.hpp"
#include "cuda/cuda_backend.hpp"
#include "emulator/devices.hpp"
#include "emulator/emulator.hpp"
#include "episweep/error.hpp"
#include "support/random_study.hpp"

namespace episweep::test {
namespace {

using emulator::Fault;
using enum GpuScreen;

std::vector<GpuScreen> list_screens(emulator::DeviceKind kind, const StudyRecipe& recipe, int order) {
  emulator::set_devices({kind});
  const RandomStudy study(recipe);
  return list_gpu_screens(study.problem(), order);
}

TEST(TensorScreen, CandidatesDependOnInstructionSetAndShape) {
  for (int order = 2; order <= 4; ++order) {
    EXPECT_EQ(list_screens(emulator::kHopper, {.folds = 60}, order), (std::vector{small_wgmma, popcount}));
    EXPECT_EQ(list_screens(emulator::kAda,
                           {.statistic = Statistic::qmdr, .subjects = 4000, .missing_in_cases = 0.02}, order),
              (std::vector{small_mma, large_mma, popcount}));
  }
  EXPECT_EQ(list_screens(emulator::kHopper, {.subjects = 50'000, .folds = 10}, 2),
            (std::vector{large_wgmma, small_wgmma, popcount}));
  // Half precision is too coarse for folds of 10,000.
  EXPECT_EQ(list_screens(emulator::kHopper, {.subjects = 20'000, .folds = 2}, 2),
            (std::vector{large_wgmma, popcount}));
  EXPECT_EQ(list_screens(emulator::kHopper, {}, 5), std::vector{popcount});
  EXPECT_EQ(list_screens(emulator::kHopper, {.statistic = Statistic::surv}, 2), std::vector{popcount});
  EXPECT_EQ(list_screens(emulator::kTuring, {}, 2), std::vector{popcount});
}

TEST(TensorScreen, EnvironmentVariableSelectsScreen) {
  setenv("EPISWEEP_GPU_SCREEN", "large-mma", 1);
  EXPECT_EQ(list_screens(emulator::kHopper, {}, 2), std::vector{large_mma});
  setenv("EPISWEEP_GPU_SCREEN", "fastest", 1);
  EXPECT_THAT([] { list_screens(emulator::kHopper, {}, 2); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("auto, popcount, small-mma")));
  unsetenv("EPISWEEP_GPU_SCREEN");
}

// The segments have more steps than a ring has stages. The emulator aborts on some faults.
void exit_unless_screen_works(GpuScreen screen, Fault fault) {
  const RandomStudy study({.subjects = 12'000, .variants = 40, .folds = 3, .stratified_folds = true});
  const Problem problem = study.problem();
  Leaderboard start(3, 100);
  const Leaderboard expected = search(problem, 2, *make_cpu_backend(problem, 2, true), start);
  start.raise_cutoffs(expected.cutoffs());
  emulator::set_devices({emulator::kHopper});
  emulator::set_fault(fault);
  for (const auto schedule :
       {emulator::Schedule::ascending, emulator::Schedule::descending, emulator::Schedule::shuffled}) {
    emulator::set_schedule(schedule);
    if (search(problem, 2, *make_cuda_backend(problem, 2, true, screen), start) != expected) std::_Exit(1);
    if (share_passed(problem, 2, *make_cuda_backend(problem, 2, true, screen)) >= 0.25) std::_Exit(1);
  }
}

class TensorScreenDeathTest : public testing::TestWithParam<GpuScreen> {};

TEST_P(TensorScreenDeathTest, WrongFragmentIndexOrRemovedBarrierFailsPropertyTests) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const GpuScreen screen = GetParam();
  const auto run_with = [screen](Fault fault) {
    exit_unless_screen_works(screen, fault);
    std::_Exit(0);
  };
  EXPECT_EXIT(run_with(Fault::none), testing::ExitedWithCode(0), "");
  EXPECT_DEATH(run_with(Fault::swapped_fragments), "");
  EXPECT_DEATH(run_with(Fault::no_block_barrier), "");
  EXPECT_DEATH(run_with(Fault::no_full_barrier), "");
  EXPECT_DEATH(run_with(Fault::no_empty_barrier), "");
  if (get_spec(screen).instructions != kernels::InstructionSet::wgmma) return;
  EXPECT_DEATH(run_with(Fault::no_wgmma_wait), "");
}

INSTANTIATE_TEST_SUITE_P(All, TensorScreenDeathTest,
                         testing::Values(small_mma, small_wgmma, large_mma, large_wgmma),
                         [](const auto& info) { return std::to_string(std::to_underlying(info.param)); });

}  // namespace
}  // namespace episweep::test
