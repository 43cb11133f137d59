#include <map>

#include "app/program.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using testing::Key;

class Rerun : public Program {
 protected:
  void SetUp() override {
    simulate("data.tsv");
    succeed({"run", "--table", "data.tsv"});
  }

  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> contents;
    for (const auto& entry : std::filesystem::directory_iterator(dir / "episweep-out")) {
      contents[entry.path().filename()] = read_file(entry.path());
    }
    return contents;
  }
};

TEST_F(Rerun, TheSameJobMayRunAgainInAnyWay) {
  const nlohmann::json before = findings("episweep-out");
  std::filesystem::rename(dir / "data.tsv", dir / "moved.tsv");
  const Arguments again = {"run",       "--table", "moved.tsv", "--backend", "cpu",
                           "--threads", "1",       "--prune",   "false"};
  const auto finished = files();
  EXPECT_THAT(succeed(again).err, testing::HasSubstr("already holds the results"));
  EXPECT_EQ(files(), finished);
  std::filesystem::remove(dir / "episweep-out/cells.tsv");
  succeed(again);
  EXPECT_EQ(findings("episweep-out"), before);
  EXPECT_EQ(results()["config"]["threads"], 1);
  EXPECT_THAT(files(),
              ElementsAre(Key("cells.tsv"), Key("dropped_subjects.tsv"), Key("dropped_variants.tsv"),
                          Key("models.tsv"), Key("report.html"), Key("results.json"), Key("run.log")));
}

TEST_F(Rerun, InputNewerThanResultsRepeatsSearch) {
  std::filesystem::last_write_time(
      dir / "data.tsv",
      std::filesystem::last_write_time(dir / "episweep-out/results.json") + std::chrono::seconds(1));
  EXPECT_THAT(succeed({"run", "--table", "data.tsv"}).err, testing::HasSubstr("Search done"));
}

TEST_F(Rerun, OtherSettingsOrDataNeedForce) {
  const auto before = files();
  expect_refusal({"run", "--table", "data.tsv", "--seed", "2"}, {"results.json", "another job", "--force"});
  simulate("data.tsv", {"--seed=2", "--force"});
  expect_refusal({"run", "--table", "data.tsv"}, {"another job"});
  EXPECT_EQ(files(), before);

  dir.write("episweep-out/notes.txt", "mine");
  succeed({"run", "--table", "data.tsv", "--force"});
  EXPECT_NE(files().at("models.tsv"), before.at("models.tsv"));
  EXPECT_EQ(files().at("notes.txt"), "mine");
}

TEST_F(Rerun, BadInputHarmsNoEarlierResultEvenWithForce) {
  const auto before = files();
  expect_refusal({"run", "--table", "absent.tsv", "--force"}, {"absent.tsv"});
  expect_refusal({"run", "--table", "data.tsv", "--ignore", "snp1", "--orders", "10", "--force"}, {"10"});
  EXPECT_EQ(files(), before);
}

TEST_F(Rerun, SomeoneElsesFileOfTheSameNameNeedsForce) {
  dir.write("run.log", "mine");
  expect_refusal({"run", "--table", "data.tsv", "--out", "."}, {"run.log", "--force"});
  EXPECT_EQ(read_file(dir / "run.log"), "mine");
}

TEST_F(Rerun, InputsAreNeverOverwritten) {
  std::filesystem::copy(dir / "data.tsv", dir / "models.tsv");
  expect_refusal({"run", "--table", "models.tsv", "--out", ".", "--force"}, {"overwrite the input", "`out`"});
  EXPECT_EQ(read_file(dir / "models.tsv"), read_file(dir / "data.tsv"));

  const auto list = dir.write("episweep-out/dropped_variants.tsv", "snp1\n");
  expect_refusal({"run", "--table", "data.tsv", "--exclude", list, "--force"}, {"overwrite the input"});
  EXPECT_EQ(read_file(list), "snp1\n");

  dir.write("results.json", R"({"table": "data.tsv", "out": ".", "force": true})");
  expect_refusal({"run", "results.json"}, {"overwrite the input results.json"});
  expect_refusal({"run", "--table", "data.tsv", "--out", "data.tsv", "--force"},
                 {"Not a directory", "`out`"});
}

}  // namespace
}  // namespace episweep::test
