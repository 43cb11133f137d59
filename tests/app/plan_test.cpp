#include "app/plan.hpp"

#include "app/program.hpp"
#include "output/log.hpp"

namespace episweep::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Plan : public Program {
 protected:
  // At order 4, about 6.7e15 combinations.
  void simulate_many_variants() const {
    succeed({"simulate", "--variants=20000", "--cases=100", "--controls=100", "--out=data"});
  }
};

TEST_F(Plan, ShowsWhatARunWouldDoAndWritesNothing) {
  simulate("data");
  dir.write("few.txt", "snp1\nsnp2\n");
  dir.write("gone.txt", "7 7\n");
  const Arguments flags = {"--bfile=data", "--exclude=few.txt", "--remove=gone.txt", "--orders=2,3",
                           "--require=snp3"};
  EXPECT_THAT(succeed(Arguments{"plan"} + flags).out,
              AllOf(ContainsRegex("Subjects: 199 of 200 kept\n  dropped 1 .*`remove`"),
                    ContainsRegex("Variants: 8 of 10 kept\n  dropped 2 .*`exclude`"),
                    ContainsRegex("\n +2 +7 +[0-9]+ s\n"), ContainsRegex("\n +3 +21 +[0-9]+ s\n"),
                    ContainsRegex("Memory: about [1-9][0-9]* MB"), Not(HasSubstr("narrow"))));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 5);

  succeed(Arguments{"run"} + flags);
  EXPECT_EQ(results()["samples"], 199);
  EXPECT_EQ(results()["orders"][1]["combinations"], 21);
  EXPECT_THAT(read_file(dir / "episweep-out/dropped_subjects.tsv"),
              ContainsRegex("^subject\treason\n7\t[^\n]*`remove`\n$"));
  EXPECT_THAT(read_file(dir / "episweep-out/dropped_variants.tsv"),
              ContainsRegex("^variant\treason\nsnp1\t[^\n]*`exclude`\nsnp2\t[^\n]*`exclude`\n$"));
}

TEST_F(Plan, ASearchOfYearsGetsWaysToNarrowIt) {
  simulate_many_variants();
  EXPECT_THAT(
      succeed({"plan", "--bfile=data", "--orders=4", "--backend=cpu", "--threads=1"}).out,
      AllOf(HasSubstr(" years "), HasSubstr("`orders`"), HasSubstr("`extract`"), HasSubstr("`require`")));
}

TEST_F(Plan, ARunLogsTheSameAdviceOnlyIfItIsLong) {
  simulate_many_variants();
  const auto log_at = [&](int order) {
    Config config;
    config.bfile = {dir / "data"};
    config.orders = {order};
    config.backend = BackendChoice::cpu;
    config.threads = 1;
    const Job job{JobInputs(config)};
    const Engine engine(job.problem, job.config);
    const auto file = std::make_shared<StagedFile>(dir / "log");
    LogRecorder recorder;
    recorder.continue_in(file);
    warn_if_long(job, engine);
    StagedFile::publish({file.get()});
    return read_file(dir / "log");
  };
  EXPECT_EQ(log_at(2), "");
  EXPECT_THAT(log_at(4), AllOf(HasSubstr("warning: This search would take"), HasSubstr(" years "),
                               HasSubstr("`require`")));
}

}  // namespace
}  // namespace episweep::test
