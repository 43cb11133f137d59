#include "study/studied.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

constexpr const char* kTwoByTwo = R"({"scenarios": {"missing_rate": [0.05, 0.6]},
  "methods": {"em": {"permutations": 3}, "complete": {"missing": "complete"}}})";

class StudyResume : public Studied {
 protected:
  Flags results(const std::string& out) const {
    Flags files;
    for (const auto& file : std::filesystem::directory_iterator(dir / out)) {
      if (!file.path().stem().string().starts_with("study")) files[file.path().filename()] = read_file(file);
    }
    EXPECT_EQ(files.size(), 7);
    return files;
  }
  std::string journal() const { return read_file(dir / "out/study.journal"); }
  auto carrying_out(const std::string& patch, const Flags& flags = {}) const {
    return [this, patch, flags] { carry_out(patch, flags); };
  }
};

TEST_F(StudyResume, ThreadsChangeNothing) {
  carry_out(kTwoByTwo, {{"threads", "1"}, {"replicates", "20"}, {"out", "one"}});
  carry_out(kTwoByTwo, {{"threads", "5"}, {"replicates", "20"}, {"out", "five"}});
  EXPECT_EQ(results("one"), results("five"));
}

TEST_F(StudyResume, MoreOrFewerReplicatesReuseWhatIsDone) {
  carry_out(kTwoByTwo, {{"out", "four"}});
  carry_out(kTwoByTwo, {{"out", "one"}, {"replicates", "1"}});
  EXPECT_EQ(carry_out(kTwoByTwo, {{"replicates", "1"}}), 0);
  EXPECT_EQ(carry_out(kTwoByTwo), 0.25);
  EXPECT_EQ(results("out"), results("four"));
  EXPECT_EQ(carry_out(kTwoByTwo, {{"replicates", "1"}}), 1);
  EXPECT_EQ(results("out"), results("one"));
  EXPECT_EQ(carry_out(kTwoByTwo), 1);
}

TEST_F(StudyResume, CutAndDamagedLinesAreDoneAgain) {
  carry_out(kTwoByTwo);
  const Flags whole = results("out");
  std::string text = journal();
  text.replace(text.find("snp"), 3, "SNP");
  text.resize(text.size() - 10);
  std::filesystem::remove_all(dir / "out");
  std::filesystem::create_directory(dir / "out");
  dir.write("out/study.journal", text);
  EXPECT_EQ(carry_out(kTwoByTwo), 0.75);
  EXPECT_EQ(results("out"), whole);
  EXPECT_EQ(carry_out(kTwoByTwo), 1);
}

TEST_F(StudyResume, OnlyTheSameDesignResumes) {
  carry_out();
  const std::string first = journal();
  EXPECT_THAT(carrying_out("{}", {{"seed", "2"}}), refuses("another design", "seed", "--force"));
  EXPECT_THAT(carrying_out(R"({"simulate": {"causal_maf": 0.3}})"), refuses("its scenarios."));
  EXPECT_THAT(carrying_out(R"({"run": {"unmasked": true}})"), refuses("its methods."));
  EXPECT_THAT(carrying_out(R"({"run": {"orders": [1, 2]}})"), refuses("its methods."));
  EXPECT_EQ(carry_out(R"({"title": "Renamed", "baseline": "default"})"), 1);
  EXPECT_EQ(journal(), first);
  EXPECT_EQ(carry_out("{}", {{"seed", "2"}, {"force", "true"}}), 0);
  EXPECT_EQ(read_file(dir / "out/study.journal.replaced"), first);
}

TEST_F(StudyResume, AStoppedStudyKeepsItsOwnResultsButNotThoseItReplaces) {
  const auto stop_at_once = [&](const Flags& flags) {
    EXPECT_THROW(study::carry_out(design("{}", flags), [](double) { throw std::logic_error("stop"); }),
                 std::logic_error);
  };
  carry_out();
  dir.write("out/notes.txt", "mine");
  stop_at_once({{"replicates", "9"}});
  EXPECT_TRUE(std::filesystem::exists(dir / "out/summary.tsv"));
  stop_at_once({{"seed", "2"}, {"force", "true"}});
  EXPECT_FALSE(std::filesystem::exists(dir / "out/summary.tsv"));
  EXPECT_FALSE(std::filesystem::exists(dir / "out/report.html"));
  EXPECT_EQ(read_file(dir / "out/notes.txt"), "mine");
}

TEST_F(StudyResume, RefusesALaterFormatAndOtherResults) {
  carry_out();
  dir.write("out/study.journal", journal().replace(0, 16, "episweep-study 2"));
  EXPECT_THAT(carrying_out("{}"), refuses("has format 2"));
  dir.write("out/study.journal", "");
  EXPECT_THAT(carrying_out("{}"), refuses("first line"));
  std::filesystem::remove(dir / "out/study.journal");
  EXPECT_THAT(carrying_out("{}"), refuses("exists already"));
}

// It holds the first two of four replicates.
TEST_F(StudyResume, AJournalOfFormatOneResumes) {
  carry_out(kTwoByTwo, {{"out", "fresh"}});
  std::filesystem::create_directory(dir / "out");
  dir.write("out/study.journal", read_file(EPISWEEP_SOURCE_DIR "/tests/fixtures/format-1/study.journal"));
  EXPECT_EQ(carry_out(kTwoByTwo), 0.5);
  EXPECT_EQ(results("out").at("replicates.tsv"), results("fresh").at("replicates.tsv"));
}

}  // namespace
}  // namespace episweep::test
