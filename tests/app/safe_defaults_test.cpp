#include <format>

#include "app/program.hpp"

namespace episweep::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using SafeDefaults = Program;

TEST_F(SafeDefaults, OutputsHoldWarningsButNoAbsolutePath) {
  simulate("data");
  dir.write("names.txt", "snp3 snp8 <absent>\n");
  succeed({"run", "--bfile=data", "--extract=names.txt", "--shard=1/1", "--out=shard"});
  succeed({"merge", "shard"});
  for (const std::string out : {"shard", "episweep-out"}) {
    EXPECT_THAT(results(out)["warnings"].at(0).get<std::string>(), HasSubstr("<absent>"));
    EXPECT_THAT(read_file(dir / out / "report.html"), HasSubstr("&#60;absent&#62;"));
    for (const char* name : {"results.json", "report.html", "run.log"})
      EXPECT_THAT(read_file(dir / out / name), Not(HasSubstr(dir.path().string()))) << name;
  }
}

TEST_F(SafeDefaults, SmallCellsWithholdTheirMeans) {
  std::string text = "rs1 value\n2 123.4567\n";
  for (int i = 0; i < 40; ++i) text += std::format("{} {}\n", i % 2, 100 + i);
  dir.write("data.txt", text);
  succeed({"run", "--table=data.txt", "--orders=1"});
  const nlohmann::json cells = results()["best"]["details"]["cells"];
  EXPECT_DOUBLE_EQ(cells[0]["mean"], 119);
  EXPECT_TRUE(cells[2]["mean"].is_null());
}

TEST_F(SafeDefaults, ACovariateLevelWithoutCasesIsLeftOut) {
  std::string text = "rs1 ward class\n";
  for (int i = 0; i < 66; ++i)
    text += std::format("{} {} {}\n", i % 3,
                        i < 30   ? "north"
                        : i < 60 ? "south"
                                 : "east",
                        i < 60 ? i % 2 : 0);
  dir.write("data.txt", text);
  succeed({"run", "--table=data.txt", "--orders=1", "--covariates=ward"});
  EXPECT_EQ(results()["samples"], 60);
  EXPECT_THAT(results()["warnings"].at(0).get<std::string>(),
              HasSubstr("6 subjects are in a covariate level"));
}

TEST_F(SafeDefaults, ForceKeepsEveryOtherShard) {
  simulate("data");
  std::vector<std::string> shards;
  for (const std::string shard : {"1/3", "2/3", "3/3"}) {
    succeed({"run", "--bfile=data", "--force", "--shard=" + shard});
    shards.push_back(read_file(dir / "episweep-out/shard.bin"));
  }
  EXPECT_EQ(read_file(dir / "episweep-out/shard.bin.replaced"), shards[0]);
  EXPECT_EQ(read_file(dir / "episweep-out/shard.bin.replaced.2"), shards[1]);
}

TEST_F(SafeDefaults, AnInvalidJobMovesNothingEvenWithForce) {
  simulate("data");
  succeed({"run", "--bfile=data", "--shard=1/2"});
  expect_refusal({"run", "--bfile=data", "--orders=11", "--force"}, {"11"});
  EXPECT_TRUE(std::filesystem::exists(dir / "episweep-out/shard.bin"));

  const std::string design = R"({"replicates": 1, "simulate": {"cases": 20, "controls": 20, "variants": 4})";
  succeed({"study", dir.write("valid.json", design + "}"), "--out=power"});
  expect_refusal({"study", dir.write("invalid.json", design + R"(, "run": {"require": "absent"}})"),
                  "--out=power", "--force"},
                 {"Every method fails"});
  EXPECT_TRUE(std::filesystem::exists(dir / "power/summary.tsv"));
}

TEST_F(SafeDefaults, SimulateSetsAsideThePhenotypesOfEarlierData) {
  simulate("data", {"--trait=quantitative"});
  const std::string phenotypes = read_file(dir / "data.pheno");
  simulate("data", {"--force"});
  EXPECT_FALSE(std::filesystem::exists(dir / "data.pheno"));
  EXPECT_EQ(read_file(dir / "data.pheno.replaced"), phenotypes);
}

TEST_F(SafeDefaults, PredictTestsNoReplicationOnTheDiscoverySubjects) {
  simulate("data");
  simulate("copy");
  simulate("independent", {"--seed=2"});
  succeed({"run", "--bfile=data"});
  dir.write("withdrawn.txt", "1\n");
  const auto has_replication = [&](const Arguments& flags) {
    succeed(Arguments{"predict", "episweep-out", "--force"} + flags);
    return !nlohmann::json::parse(read_file(dir / "episweep-prediction/prediction.json"))["replication"]
                .is_null();
  };
  EXPECT_FALSE(has_replication({"--bfile=copy"}));
  EXPECT_FALSE(has_replication({"--bfile=data", "--remove=withdrawn.txt"}));
  EXPECT_TRUE(has_replication({"--bfile=independent"}));
}

TEST_F(SafeDefaults, PredictRefusesCountsOfTheOtherAlleleAndIgnoresOtherCovariates) {
  // The counted allele has frequency 0.4.
  const auto write_cohort = [&](int subject_count, bool counts_other_allele) {
    std::string table = "IID rs1 class\n";
    std::string covariates = "IID age weight\n";
    for (int i = 0; i < subject_count; ++i) {
      const int copies = i % 5 / 2;
      table += std::format("s{} {} {}\n", i, counts_other_allele ? 2 - copies : copies,
                           i % 7 < 2 + copies ? 1 : 0);
      covariates += std::format("s{} {} {}\n", i, 30 + i % 11, 60 + i % 13);
    }
    dir.write("table.txt", table);
    dir.write("covar.txt", covariates);
  };
  const Arguments files = {"--table=table.txt", "--covar=covar.txt"};
  write_cohort(400, false);
  succeed(Arguments{"run", "--orders=1", "--covariates=age"} + files);
  write_cohort(500, true);
  expect_refusal(Arguments{"predict", "episweep-out"} + files, {"'rs1'", "the other way round"});
  write_cohort(500, false);
  succeed(Arguments{"predict", "episweep-out"} + files);
  const auto prediction = nlohmann::json::parse(read_file(dir / "episweep-prediction/prediction.json"));
  EXPECT_EQ(prediction["replication"]["covariates"], Arguments{"age"});
}

TEST_F(SafeDefaults, AMergeThatStopsAmongItsFilesCanBeRepeated) {
  simulate("data");
  succeed({"run", "--bfile=data", "--shard=1/1", "--out=shard"});
  std::filesystem::create_directories(dir / "episweep-out/report.html.partial/obstacle");
  EXPECT_NE(episweep({"merge", "shard"}).status, 0);
  std::filesystem::remove_all(dir / "episweep-out/report.html.partial");
  dir.write("episweep-out/models.tsv", "as if renamed before a SIGKILL");
  succeed({"merge", "shard"});
  EXPECT_EQ(findings("episweep-out"), findings("shard"));
}

TEST_F(SafeDefaults, AnAftJobOfTheFirstReleaseResumesWithRawResiduals) {
  simulate("data", {"--trait=survival", "--censoring=0.3"});
  const Arguments job = {"run",           "--bfile=data",  "--pheno=data.pheno", "--time=time",
                         "--event=event", "--method=qaft", "--shard=1/1"};
  succeed(job + Arguments{"--out=new"});
  EXPECT_EQ(results("new")["config"]["censored_residual"], "expected");
  succeed(job + Arguments{"--defaults-version=1"});
  const nlohmann::json stored = findings("episweep-out");
  std::filesystem::remove(dir / "episweep-out/results.json");
  expect_refusal(job + Arguments{"--censored-residual=expected"},
                 {"`censored_residual` (raw, not expected)"});
  EXPECT_THAT(succeed(job).err, HasSubstr("Resuming"));
  EXPECT_EQ(results()["config"]["censored_residual"], "raw");
  EXPECT_EQ(findings("episweep-out"), stored);
}

TEST_F(SafeDefaults, OnlyTheFirstTaskOfSrunRunsAWholeJob) {
  simulate("data");
  launcher = {"env", "SLURM_STEP_NUM_TASKS=2", "SLURM_PROCID=1"};
  expect_refusal({"run", "--bfile=data"}, {"Task 1 of srun", "`shard`"});
  succeed({"run", "--bfile=data", "--shard=2/2", "--out=shard"});
  launcher.back() = "SLURM_PROCID=0";
  succeed({"run", "--bfile=data"});
}

}  // namespace
}  // namespace episweep::test
