#include "schedule/schedule.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "engine/conclusion.hpp"
#include "engine/search.hpp"
#include "support/random_study.hpp"

namespace episweep::test {
namespace {

class ScheduleTest : public testing::Test {
 protected:
  ScheduleTest() {
    config.orders = {1, 2, 3};
    config.top = 5;
    config.permutations = 7;
    config.backend = BackendChoice::cpu;
    expected = search(problem, config);
  }

  // Keeps several tasks of random sizes out at once and completes them in random order. After `limit` of
  // them it stops, and those that are still out are lost.
  JobState work(JobState start, int limit, bool& finished) {
    Engine engine(problem, config);
    Schedule schedule(problem, config, std::move(start));
    std::vector<Task> out;
    for (int completed = 0; completed < limit; ++completed) {
      const Appetite appetite{{1 + random() % 8, 1 + random() % 40, 1 + random() % 200},
                              static_cast<int>(1 + random() % 3),
                              static_cast<int>(random() % 3)};
      for (std::optional<Task> task; out.size() < 3 && (task = schedule.take(appetite));)
        out.push_back(*task);
      finished = out.empty();
      if (finished) break;
      std::swap(out[random() % out.size()], out.back());
      schedule.complete(engine.run(out.back()));
      out.pop_back();
    }
    return schedule.state();
  }

  JobState work_with_interruptions() {
    JobState state;
    for (bool finished = false; !finished;) state = work(state, static_cast<int>(1 + random() % 9), finished);
    return state;
  }

  const RandomStudy study{
      {.subjects = 120, .variants = 14, .em_iterations = 2, .missing_in_cases = 0.05, .duplicate_every = 5}};
  const Problem problem = study.problem();
  Config config;
  Results expected;
  std::mt19937 random{1};
};

TEST_F(ScheduleTest, InterruptionsAndTheOrderOfTasksChangeNothing) {
  for (int round = 0; round < 10; ++round)
    EXPECT_EQ(conclude(problem, config, work_with_interruptions()), expected);
}

TEST_F(ScheduleTest, ShardsMergeToTheWholeResult) {
  for (const int count : {2, 3, 7, 17, 200}) {
    JobState merged;
    for (int index = count; index > 0; --index) {
      config.shard = {index, count};
      merged.merge(work_with_interruptions());
    }
    EXPECT_EQ(conclude(problem, config, merged), expected) << count << " shards";
  }
}

TEST_F(ScheduleTest, AFinishedJobHasNothingLeft) {
  EXPECT_FALSE(Schedule(problem, config, work_with_interruptions()).take({{1, 1, 1}, 1, 1}));
}

TEST(TileStream, ASmallAppetiteGetsSlicesOfAStep) {
  TileStream stream(TileCursor(1001, 2, 1000), {});
  for (const int begin : {0, 400, 800}) {
    EXPECT_EQ(stream.steps_taken(), 0);
    const Tile slice = stream.take(400);
    EXPECT_EQ(std::pair(slice.lane_begin, slice.lane_end), std::pair(begin, std::min(begin + 400, 1000)));
  }
  EXPECT_EQ(stream.steps_taken(), 1);
  EXPECT_EQ(stream.combinations_taken(), 1000);
  EXPECT_TRUE(stream.empty());
}

TEST(TileStream, ShardsGetEqualShares) {
  for (const auto& [variables, order] : {std::pair{20'000, 2}, {1000, 3}, {100, 4}}) {
    constexpr int kShards = 17;
    const std::uint64_t all = count_combinations(variables, order).value();
    std::uint64_t sum = 0;
    for (int index = 1; index <= kShards; ++index) {
      TileStream stream(TileCursor(variables, order), {index, kShards});
      stream.skip(all);
      EXPECT_NEAR(static_cast<double>(stream.combinations_taken() * kShards) / static_cast<double>(all), 1,
                  0.03);
      sum += stream.combinations_taken();
    }
    EXPECT_EQ(sum, all);
  }
}

}  // namespace
}  // namespace episweep::test
