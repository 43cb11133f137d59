#include "app/program.hpp"

namespace episweep::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Usage = Program;

TEST_F(Usage, TheExamplesFindTheirPlantedPairAndCanBeRepeated) {
  std::filesystem::copy(EPISWEEP_SOURCE_DIR "/configs", dir / "configs");
  for (const std::string example : {"example", "example", "example-quantitative", "example-survival"}) {
    EXPECT_THAT(succeed({"simulate", "configs/" + example + "-simulate.json"}).err,
                HasSubstr("Causal variants: snp51, snp151"));
    EXPECT_THAT(succeed({"run", "configs/" + example + ".json", "--force"}).out,
                AllOf(HasSubstr("Best overall: snp51,snp151 "), HasSubstr("10/10"), HasSubstr("optimistic")));
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 2);
}

TEST_F(Usage, SchemaPrintsThePublishedFile) {
  EXPECT_EQ(succeed({"schema"}).out, read_file(EPISWEEP_SOURCE_DIR "/configs/schema.json"));
  expect_refusal({"schema", "--top"}, {"takes no arguments"});
}

TEST_F(Usage, JsonAndFlagsAgree) {
  simulate("data.tsv", {"--missing-rate=0.05"});
  dir.write("c.json",
            R"({"table": "data.tsv", "orders": [3, 2], "folds": 5, "repeats": 2, "seed": 9, "top": 3,
                          "em_iterations": 2, "ignore": ["snp1", "snp2"], "prune": false, "out": "out"})");
  succeed({"run", "c.json"});
  const nlohmann::json from_file = results("out");
  std::filesystem::remove_all(dir / "out");
  succeed({"run",       "--table",  "data.tsv",  "--orders", "3,2",   "--folds", "5",
           "--repeats", "2",        "--seed",    "9",        "--top", "3",       "--em-iterations",
           "2",         "--ignore", "snp1,snp2", "--prune",  "false", "--out",   "out"});
  EXPECT_EQ(results("out"), from_file);
  EXPECT_EQ(from_file["orders"][0]["combinations"], 28);
  EXPECT_EQ(from_file["orders"][0]["best"]["variants"], (Arguments{"snp3", "snp8"}));
  EXPECT_EQ(from_file["orders"][0]["best"]["cvc"], 10);
}

TEST_F(Usage, TheStoredConfigReproducesTheRunFromItsWorkingDirectory) {
  simulate("data", {"--missing-rate=0.05"});
  simulate("value.tsv", {"--missing-rate=0.05", "--trait=quantitative"});
  simulate("times", {"--missing-rate=0.05", "--trait=survival", "--covariate-effect=1", "--censoring=0.2"});
  const Arguments times = {"--bfile=times", "--pheno=times.pheno", "--time=time", "--event=event"};
  for (const Arguments& flags :
       {Arguments{"--bfile=data", "--missing=complete", "--seed=4"},
        Arguments{"--bfile=data", "--covar=times.pheno", "--covariates=z", "--maf=0.2"},
        Arguments{"--table=value.tsv", "--require=snp3"}, times + Arguments{"--covariates=z"},
        times + Arguments{"--method=raft", "--raft-bounds=-0.3,2", "--missing=em"}}) {
    SCOPED_TRACE(testing::PrintToString(flags));
    succeed(Arguments{"run", "--out=first", "--force"} + flags);
    dir.write("again.json", results("first")["config"].dump());
    succeed({"run", "again.json", "--out", "second"});
    EXPECT_EQ(findings("second"), findings("first"));
    EXPECT_EQ(results("second")["fingerprint"], results("first")["fingerprint"]);
  }
}

TEST_F(Usage, TheLogFileHoldsEveryLineOfStandardError) {
  simulate("data");
  const Outcome outcome = succeed({"run", "--bfile", "data"});
  std::istringstream log(read_file(dir / "episweep-out/run.log"));
  std::string undated;
  for (std::string line; std::getline(log, line);) undated += line.substr(line.find(' ') + 1) + '\n';
  EXPECT_EQ(undated, outcome.err);
  EXPECT_THAT(undated, HasSubstr("200 subjects"));
}

TEST_F(Usage, HostileNamesStayText) {
  simulate("data.tsv");
  const std::string rows = read_file(dir / "data.tsv");
  dir.write("data.tsv", "a,b\t\"t\tab\"\t=1+1\t\"q\"\"\"\tg\xe8ne\te\tf\t\x1b[2J\ti\tj\ty" +
                            rows.substr(rows.find('\n')));
  const Outcome outcome = succeed({"run", "--table", "data.tsv"});
  EXPECT_THAT(outcome.out, HasSubstr("Best overall: '=1+1,\\x1b[2J "));
  EXPECT_EQ(results()["best"]["variants"], (Arguments{"=1+1", "\x1b[2J"}));
  const std::string models = read_file(dir / "episweep-out/models.tsv");
  for (const char* name : {"a\\x2cb", "t\\tab", "'=1+1", "q\\x22", "g\\xe8ne", "\\x1b[2J"}) {
    EXPECT_THAT(models, HasSubstr('\t' + std::string(name) + '\t'));
  }
  const Outcome refusal = episweep({"run", "--table", "data.tsv", "--trait", "\x1b[2K"});
  EXPECT_THAT(outcome.out + outcome.err + refusal.err, Not(HasSubstr("\x1b")));
}

TEST_F(Usage, HelpAndVersionGoToStandardOutput) {
  EXPECT_THAT(
      succeed({"--version"}).out,
      testing::MatchesRegex("episweep [0-9]+\\.[0-9]+\\.[0-9]+\nCommit: ([0-9a-f]{12,}(-modified)?|unknown)\n"
                            "SIMD targets: [A-Z][^\n]+\nGPU architectures: (none|[a-z]+_[^\n]+)\n"));
  EXPECT_THAT(succeed({"--help"}).out, AllOf(HasSubstr("run"), HasSubstr("plan"), HasSubstr("simulate")));
  EXPECT_THAT(succeed({"run", "--help"}).out, AllOf(HasSubstr("--em-iterations"), HasSubstr("default 30")));
  expect_refusal({}, {"No command", "run, plan, merge"});
  expect_refusal({"search"}, {"'search'", "run, plan, merge"});
}

TEST_F(Usage, TheDocsHaveARowForEveryFlag) {
  for (const auto& [command, page] : {std::pair{"run", "configuration.md"}, {"simulate", "simulate.md"}}) {
    const std::string docs = read_file(std::filesystem::path(EPISWEEP_SOURCE_DIR "/docs") / page);
    std::istringstream help(succeed({command, "--help"}).out);
    int flags = 0;
    for (std::string line; std::getline(help, line);) {
      if (!line.starts_with("  --")) continue;
      std::string key = line.substr(4, line.find(' ', 4) - 4);
      std::ranges::replace(key, '-', '_');
      EXPECT_THAT(docs, HasSubstr("\n| `" + key + "` |"));
      ++flags;
    }
    EXPECT_GE(flags, 10);
  }
}

}  // namespace
}  // namespace episweep::test
