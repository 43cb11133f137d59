#include "app/progress.hpp"

#include <gmock/gmock.h>

#include "output/log.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Progress, ATerminalGetsABarAtOnceThatIsThrottledAndErasedAtTheEnd) {
  const TempDir dir;
  std::FILE* terminal = std::fopen((dir / "terminal").c_str(), "w");
  ASSERT_NE(terminal, nullptr);
  Progress progress(terminal);
  progress.update(2, 0, 0s);
  progress.update(2, 1, 100ms);
  progress.update(3, 0, 100s);
  progress.update(3, 0.25, 110s);
  progress.update(3, 0.26, 110s + 1ms);
  progress.update(3, 0.5, 100s + 3h);
  progress.update(3, 1, 6h);
  std::fclose(terminal);
  EXPECT_EQ(read_file(dir / "terminal"),
            "\r\x1b[KOrder 2 [------------------------------] 0.0%\r\x1b[K"
            "\r\x1b[KOrder 3 [------------------------------] 0.0%"
            "\r\x1b[KOrder 3 [#######-----------------------] 25.0%, about 30 s left"
            "\r\x1b[KOrder 3 [###############---------------] 50.0%, about 3.0 h left\r\x1b[K");
}

TEST(Progress, ResumedPermutationsAreTimedFromWhereTheyStart) {
  const TempDir dir;
  std::FILE* terminal = std::fopen((dir / "terminal").c_str(), "w");
  ASSERT_NE(terminal, nullptr);
  Progress progress(terminal);
  progress.update(0, 0.5, 0s);
  progress.update(0, 0.75, 10s);
  progress.update(0, 1, 20s);
  std::fclose(terminal);
  EXPECT_THAT(read_file(dir / "terminal"),
              HasSubstr("Permutations [######################--------] 75.0%, about 10 s left"));
}

TEST(Progress, ElsewhereAnHourGivesAFewPlainLines) {
  const TempDir dir;
  const auto file = std::make_shared<StagedFile>(dir / "log");
  LogRecorder recorder;
  recorder.continue_in(file);
  Progress progress(nullptr);
  for (int tick = 0; tick <= 36'000; ++tick) progress.update(4, tick / 36'000.0, tick * 100ms);
  StagedFile::publish({file.get()});
  const std::string log = read_file(dir / "log");
  EXPECT_THAT(log, HasSubstr("info: Order 4: 0.1%, about 60 min left\n"));
  EXPECT_THAT(std::ranges::count(log, '\n'), testing::AllOf(testing::Gt(10), testing::Lt(40)));
}

}  // namespace
}  // namespace episweep::test
