#include "app/program.hpp"

namespace episweep::test {
namespace {

class BadInput : public Program {
 protected:
  void TearDown() override { EXPECT_FALSE(std::filesystem::exists(dir / "episweep-out")); }
};

TEST_F(BadInput, RaggedRow) {
  dir.write("t.tsv", "a\tb\tstatus\n0\t1\t1\n2\t0\n1\t1\t0\n");
  expect_refusal({"run", "--table", "t.tsv"},
                 {"t.tsv", "line 3", "has 2", "3 columns", "one cell per column"});
}

TEST_F(BadInput, TruncatedBed) {
  simulate("data");
  std::filesystem::resize_file(dir / "data.bed", 400);
  expect_refusal({"run", "--bfile", "data"}, {"data.bed", "400 bytes", "503", "truncated", "again"});
}

TEST_F(BadInput, UnknownKey) {
  simulate("data");
  dir.write("c.json", R"({"bfile": "data", "oders": [2]})");
  expect_refusal({"run", "c.json"}, {"c.json", "`oders`", "Did you mean `orders`?"});
}

TEST_F(BadInput, OneClassOnly) {
  dir.write("t.tsv", "a\tb\tstatus\n0\t1\t1\n2\t0\t1\n1\t1\t1\n");
  expect_refusal({"run", "--table", "t.tsv"}, {"one class only", "both cases and controls"});
}

TEST_F(BadInput, FewerCasesThanFolds) {
  succeed({"simulate", "--cases", "7", "--controls", "100", "--out", "data"});
  expect_refusal({"run", "--bfile", "data"}, {"fewer cases (7) than folds (10)", "`folds` to 7 or less"});
}

TEST_F(BadInput, OrderAboveTheVariantCount) {
  succeed({"simulate", "--variants", "3", "--out", "data"});
  expect_refusal({"run", "--bfile", "data", "--orders", "2,4"},
                 {"Order 4", "3 variants", "`orders` to 3 or less"});
}

TEST_F(BadInput, MoreCombinationsThanTheIndexHolds) {
  succeed({"simulate", "--cases", "20", "--controls", "20", "--variants", "30000", "--out", "data"});
  expect_refusal({"run", "--bfile", "data", "--orders", "5"},
                 {"Order 5", "more combinations", "fewer variants"});
}

}  // namespace
}  // namespace episweep::test
