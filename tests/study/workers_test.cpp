#include "study/workers.hpp"

#include <gmock/gmock.h>

#include <latch>
#include <stdexcept>
#include <vector>

#include "cohort/log.hpp"

namespace episweep::test {
namespace {

using Numbers = std::span<const std::size_t>;

constexpr std::chrono::milliseconds kPause{1};

// The first piece of work ends only when all the others have been collected.
TEST(StudyWorkers, ASlowDataSetHoldsUpNeitherTheOthersNorTheirRecords) {
  std::latch others(4);
  std::vector<std::size_t> collected;
  const auto work = [&](std::size_t number) {
    if (number == 0) others.wait();
  };
  study::share_out(5, 2, kPause, work, [&](Numbers finished) {
    for (const std::size_t number : finished) {
      collected.push_back(number);
      if (number > 0) others.count_down();
    }
  });
  EXPECT_THAT(collected, testing::ElementsAre(1, 2, 3, 4, 0));
}

TEST(StudyWorkers, AnExceptionEndsEndlessWorkAndKeepsWhatIsFinished) {
  const auto fail_third = [](std::size_t number) {
    if (number == 2) throw std::runtime_error("work");
  };
  std::size_t collected = 0;
  const auto count = [&](Numbers finished) { collected += finished.size(); };
  EXPECT_THROW(study::share_out(SIZE_MAX, 2, kPause, fail_third, count), std::runtime_error);
  EXPECT_GE(collected, 2);
  const auto fail = [](Numbers) { throw std::runtime_error("collect"); };
  EXPECT_THROW(study::share_out(SIZE_MAX, 2, kPause, [](std::size_t) {}, fail), std::runtime_error);
}

TEST(StudyWorkers, OnlyTheCallerIsLogged) {
  const Log log;
  study::share_out(
      2, 2, kPause, [](std::size_t) { spdlog::warn("searching"); },
      [](Numbers) { spdlog::warn("progress"); });
  EXPECT_THAT(log.text(), AllOf(testing::HasSubstr("progress"), Not(testing::HasSubstr("searching"))));
}

}  // namespace
}  // namespace episweep::test
