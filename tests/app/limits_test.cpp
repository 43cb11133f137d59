#include "app/program.hpp"
#include "episweep/config.hpp"

namespace episweep::test {
namespace {

class Limits : public Program {
 protected:
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer reserves more address space than the cap allows";
#endif
    launcher = {"sh", "-c", R"(ulimit -v 1024000 && exec "$0" "$@")"};
  }
};

TEST_F(Limits, AnOversizedOrderIsRefusedUnderAMemoryCap) {
  succeed({"simulate", "--variants=14", "--missing-rate=0.05", "--out=data"});
  expect_refusal({"run", "--bfile=data", "--orders=13"}, {"--orders", "from 1 to 12"});
  for (const char* command : {"run", "plan"}) {
    expect_refusal({command, "--bfile=data", "--orders=12"}, {"order 12", "limit", "Lower `orders`"});
  }
}

TEST_F(Limits, TooManySubjectsAreRefusedUnderAMemoryCap) {
  std::string table = "a\tstatus\n";
  for (int pair = 0; pair <= kMaxSubjects / 2; ++pair) table += "0\t0\n1\t1\n";
  dir.write("t.tsv", table);
  expect_refusal({"run", "--table=t.tsv"}, {"t.tsv", "limit is 10000000 subjects"});
  expect_refusal({"simulate", "--cases=10000000", "--out=data"}, {"limit of 10000000"});
}

}  // namespace
}  // namespace episweep::test
