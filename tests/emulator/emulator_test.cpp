#include "emulator/emulator.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "kernels/primitives.cuh"
#include "ptx.cuh"

namespace episweep::emulator {
namespace {

constexpr unsigned kThreads = 64;

// Each thread reads what the one before it wrote, which is right by luck when they run in ascending order.
std::vector<std::uint32_t> pass_along(Schedule schedule, bool with_barrier) {
  set_schedule(schedule);
  std::vector<std::uint32_t> received(kThreads);
  run_grid(1, kThreads, kThreads * sizeof(std::uint32_t), [&] {
    kernels::block_shared_words[threadIdx.x] = threadIdx.x + 1;
    if (with_barrier) __syncthreads();
    if (threadIdx.x > 0) received[threadIdx.x] = kernels::block_shared_words[threadIdx.x - 1];
  });
  return received;
}

TEST(Emulator, SomeScheduleExposesAMissingBarrier) {
  std::vector<std::uint32_t> right(kThreads);
  std::iota(right.begin(), right.end(), 0);
  for (const Schedule schedule : {Schedule::ascending, Schedule::descending, Schedule::shuffled}) {
    EXPECT_EQ(pass_along(schedule, true), right);
    EXPECT_EQ(pass_along(schedule, false) == right, schedule == Schedule::ascending);
  }
}

TEST(Emulator, BallotsStayWithinTheirWarp) {
  set_schedule(Schedule::shuffled);
  std::vector<std::uint32_t> first(kThreads);
  std::vector<std::uint32_t> second(kThreads);
  run_grid(1, kThreads, 0, [&] {
    first[threadIdx.x] = kernels::ballot(threadIdx.x < 36);
    second[threadIdx.x] = kernels::ballot(threadIdx.x % 2 == 1);
  });
  for (unsigned thread = 0; thread < kThreads; ++thread) {
    EXPECT_EQ(first[thread], thread < 32 ? 0xffffffff : 0xf);
    EXPECT_EQ(second[thread], 0xaaaaaaaa);
  }
}

TEST(Emulator, WarpPrimitivesScanAndSearch) {
  std::vector<int> sums(32);
  std::vector<int> indices(32);
  run_grid(1, 32, 0, [&] {
    sums[threadIdx.x] = kernels::sum_through_lane(static_cast<int>(threadIdx.x));
    indices[threadIdx.x] = kernels::find_last_start(3001, 2000, [](int i) { return i / 2 * 4; });
  });
  for (int lane = 0; lane < 32; ++lane) {
    EXPECT_EQ(sums[lane], lane * (lane + 1) / 2);
    EXPECT_EQ(indices[lane], 1501);
  }
}

// Row 11 is a[1] and a[3] of lanes 12 to 15, column 5 is in lanes 20 to 23, and their result is c[3] of
// lane 14.
TEST(Emulator, MatrixProductFollowsTheManualsLayout) {
  std::vector<Fragment> results(32);
  run_grid(1, 32, 0, [&] {
    const unsigned lane = threadIdx.x;
    results[lane] =
        kernels::mma_and_popcount({0, lane == 12 ? 0xffU : 0, 0, lane == 14 ? 0xf0U : 0},
                                  {lane == 20 ? 0x3U : 0, lane == 22 ? ~0U : 0}, {100, 100, 100, 100});
  });
  for (int lane = 0; lane < 32; ++lane)
    EXPECT_EQ(results[lane], (Fragment{100, 100, 100, lane == 14 ? 106U : 100U}));
}

TEST(EmulatorDeathTest, ABarrierThatSomeThreadsSkipIsAnError) {
  const auto diverge = [] {
    if (threadIdx.x != 5) __syncthreads();
  };
  EXPECT_DEATH(run_grid(1, kThreads, 0, diverge), "never reach");
}

TEST(Emulator, RefusesShapesThatCudaRefuses) {
  EXPECT_FALSE(run_grid(0, kThreads, 0, [] {}));
  EXPECT_FALSE(run_grid(1, 2048, 0, [] {}));
  EXPECT_FALSE(run_grid(1, kThreads, kMostSharedBytes + 4, [] {}));
}

}  // namespace
}  // namespace episweep::emulator
