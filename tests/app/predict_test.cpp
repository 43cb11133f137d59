#include <fmt/format.h>

#include <array>

#include "app/program.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Predict : public Program {
 protected:
  nlohmann::json predict(const Arguments& flags) const {
    succeed(Arguments{"predict", "episweep-out", "--out=p", "--force"} + flags);
    return nlohmann::json::parse(read_file(dir / "p/prediction.json"));
  }

  // The subjects' groups in a cohort of this text.
  Arguments groups(const std::string& text, const Arguments& flags = {},
                   const std::string& key = "--table") const {
    predict(Arguments{key, dir.write("new", text)} + flags);
    Arguments risks = lines_of(read_file(dir / "p/predictions.tsv"));
    risks.erase(risks.begin());
    for (std::string& row : risks) row.erase(0, row.rfind('\t') + 1);
    return risks;
  }

  void refuse(const std::string& text, const std::vector<std::string>& parts) const {
    expect_refusal({"predict", "episweep-out", "--table", dir.write("new", text)}, parts);
  }

  // Of one variant, v. Its commonest genotype, the first, is at high risk, and so is a missing call.
  void train(const std::array<std::string, 3>& genotypes, const Arguments& flags = {}) const {
    std::string text = "v\tstatus\n";
    for (int i = 0; i < 20; ++i) {
      text += fmt::format("{0}\t1\n{0}\t1\n{0}\t1\n{1}\t0\n{2}\t0\nNA\t1\n", genotypes[0], genotypes[1],
                          genotypes[2]);
    }
    succeed(Arguments{"run", "--force", "--orders=1", "--table", dir.write("old", text)} + flags);
  }
};

TEST_F(Predict, ReproducesTheSearchOnItsOwnCohort) {
  for (const std::string trait : {"case_control", "quantitative", "survival"}) {
    SCOPED_TRACE(trait);
    const Arguments covariate = trait == "case_control" ? Arguments{} : Arguments{"--covariate-effect=1"};
    simulate(trait + ".tsv", Arguments{"--trait", trait, "--missing-rate=0.05"} + covariate);
    Arguments run = {"run", "--force", "--table", trait + ".tsv"};
    if (!covariate.empty()) run.emplace_back("--covariates=z");
    succeed(run + (trait == "survival" ? Arguments{"--time=time", "--event=event"} : Arguments{}));
    const nlohmann::json best = results()["best"];
    // Disguises the cohort, which would get no replication test.
    nlohmann::json edited = results();
    edited["best"]["details"]["cells"][0]["subjects"] =
        best["details"]["cells"][0]["subjects"].get<int>() + 1;
    dir.write("episweep-out/results.json", edited.dump());
    const nlohmann::json found =
        predict({"--table", dir.write("copy.tsv", read_file(dir / (trait + ".tsv")))})["replication"];
    EXPECT_EQ(found["test"], best["overall"]);
    EXPECT_EQ(found["typed"], best["typed"]);
    EXPECT_EQ(found["effect"], best["details"]["effect"]);
  }
}

TEST_F(Predict, ReplicatesARealModelButNotAnother) {
  simulate("old", {"--trait=quantitative"});
  simulate("new", {"--seed=2", "--trait=quantitative"});
  succeed({"run", "--bfile=old", "--pheno=old.pheno", "--top=45"});
  EXPECT_LT(predict({"--bfile=new", "--pheno=new.pheno"})["replication"]["log10_p"], -6);
  const nlohmann::json other = predict({"--bfile=new", "--pheno=new.pheno", "--model=snp2,snp1"});
  EXPECT_EQ(other["variants"], (Arguments{"snp1", "snp2"}));
  EXPECT_GT(other["replication"]["log10_p"], -2);
  EXPECT_TRUE(predict({"--bfile=new"})["replication"].is_null());
}

TEST_F(Predict, FindsTheSearchsIdsAndTraitInAnotherSpreadsheet) {
  std::string genotypes = "Patient,v\n";
  std::string visits = "Patient,status,T2D\n";
  for (int i = 0; i < 40; ++i) {
    genotypes += fmt::format("p{},{}\n", i, i % 2);
    visits += fmt::format("p{},{},{}\n", i, i / 20, i % 2);
  }
  const Arguments files = {"--table", dir.write("g.csv", genotypes), "--pheno", dir.write("v.csv", visits)};
  succeed(Arguments{"run", "--orders=1", "--id-column=Patient", "--trait=T2D"} + files);
  dir.write("g.csv", genotypes + "p40,0\n");
  dir.write("v.csv", visits + "p40,0,0\n");
  EXPECT_EQ(predict(files)["replication"]["trait"], "T2D");
  EXPECT_THAT(groups("IID,v\na,0\nb,1\n"), ElementsAre("low", "high"));
}

TEST_F(Predict, AsksForTheSearchsCovariates) {
  simulate("old.tsv", {"--trait=quantitative", "--covariate-effect=1"});
  simulate("new.tsv", {"--trait=quantitative"});
  succeed({"run", "--table=old.tsv", "--covariates=z"});
  expect_refusal({"predict", "episweep-out", "--table=new.tsv"}, {"adjusted for 'z'", "--covariates \"\""});
  EXPECT_TRUE(predict({"--table=new.tsv", "--covariates="})["replication"]["covariates"].empty());
}

TEST_F(Predict, MatchesAllelesWhicheverIsCounted) {
  train({"GG", "AG", "AA"});
  EXPECT_THAT(groups("junk\tv\n1\tA/A\n2\tGA\n3\tG/G\n4\tNA\n5\taa\n"),
              ElementsAre("low", "low", "high", "NA", "low"));
  for (const auto& [alleles, first, last] :
       {std::array{"A\tG", "low", "high"}, std::array{"G\tA", "high", "low"}}) {
    const std::string vcf = fmt::format(
        "##fileformat=VCFv4.2\n##contig=<ID=1>\n##FORMAT=<ID=GT,Number=1,Type=String,Description=\"\">\n"
        "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\ta\tb\tc\n1\t5\tv\t{}\t.\t.\t.\tGT\t0/0\t0/"
        "0\t1/1\n",
        alleles);
    EXPECT_THAT(groups(vcf, {}, "--vcf"), ElementsAre(first, first, last));
  }
  EXPECT_THAT(groups("FID IID PAT MAT SEX PHENOTYPE v_A\nf =1+1 0 0 1 -9 0\nf b 0 0 1 -9 2\n"),
              ElementsAre("high", "low"));
  EXPECT_THAT(read_file(dir / "p/predictions.tsv"), HasSubstr("\n'=1+1\t"));
}

TEST_F(Predict, RefusesWhatItCannotMatch) {
  train({"GG", "AG", "AA"});
  refuse("v\tw\nCC\t1\nCT\t1\n", {"'v'", "'C/C'", "cannot be matched"});
  refuse("v\tw\n0\t1\n2\t1\n", {"cannot be matched"});
  refuse("u\tw\nAA\t1\nAG\t1\n", {"no variant 'v'"});
  refuse("FID IID PAT MAT SEX PHENOTYPE v_A\nf a 0 0 1 -9 0\n", {"include-alt"});

  train({"0", "1", "2"});
  EXPECT_THAT(groups("v\tw\n0\t1\n2\t1\n"), ElementsAre("high", "low"));
  std::string reversed = "v\tw\n";
  for (int i = 0; i < 10; ++i) reversed += "2\t1\n2\t1\n2\t1\n1\t1\n0\t1\n";
  refuse(reversed, {"the other way round", "0.30"});
}

TEST_F(Predict, FollowsTheStoredPolicyForMissingCalls) {
  for (const auto& [policy, group] : {std::array{"em", "NA"}, std::array{"complete", "NA"},
                                      std::array{"category", "high"}, std::array{"mode", "high"}}) {
    train({"GG", "AG", "AA"}, {"--missing", policy});
    EXPECT_THAT(groups("v\tw\nAA\t1\nAA\t1\nNA\t1\n"), ElementsAre("low", "low", group)) << policy;
  }
}

TEST_F(Predict, GivesNoGroupForAGenotypeThatTheSearchNeverSaw) {
  train({"GG", "AG", "AG"});
  EXPECT_THAT(groups("v\tw\nAA\t1\nAG\t1\n"), ElementsAre("NA", "low"));
}

TEST_F(Predict, KeepsSubjectsWithoutTheTraitAndTestsOneSide) {
  train({"GG", "AG", "AA"});
  EXPECT_THAT(groups("v\tstatus\nGG\tNA\nGG\t0\nGG\t0\nAA\t1\nAA\t1\n"),
              ElementsAre("high", "high", "high", "low", "low"));
  const nlohmann::json found = predict({"--table=new"})["replication"];
  EXPECT_EQ(found["typed"], 4);
  EXPECT_EQ(found["test"], 0);
  EXPECT_EQ(found["effect"]["estimate"], 0);
  EXPECT_NEAR(found["log10_p"].get<double>(), -0.004043, 1e-6);  // 1 - P(chi-square > 8 ln 2) / 2
}

TEST_F(Predict, AsksWhichValueMarksTheCasesIfItWouldChange) {
  train({"GG", "AG", "AA"});
  refuse("v\tstatus\nGG\t1\nAA\t2\n", {"'1' in the search and would be '2'", "Set `case`"});
  EXPECT_EQ(predict({"--table=new", "--case=1"})["replication"]["test"], 1);
}

TEST_F(Predict, GivesNoGroupInAnEmptyCellAndTakesEscapedNames) {
  std::string text = "=v\tw\tstatus\n";
  for (int i = 0; i < 20; ++i) text += "AA\tAA\t1\nAA\tAG\t0\nAG\tAA\t0\n";
  succeed({"run", "--orders=2", "--table", dir.write("old", text)});
  EXPECT_THAT(groups("=v\tw\nAA\tAA\nAA\tAG\nAG\tAG\n", {"--model=w,'=v"}), ElementsAre("high", "low", "NA"));
  EXPECT_THAT(succeed({"predict", "episweep-out", "--table=new"}).err,
              HasSubstr("1 subjects get no risk group"));
}

TEST_F(Predict, WritesTheGroupsEvenIfTheTraitCannotBeFitted) {
  std::string text = "v\ty\tz\n";
  for (int i = 0; i < 40; ++i)
    text += fmt::format("{}\t{}.5\t{}\n", i % 2 ? "AG" : "AA", i % 2 * 100 + i, i % 7);
  succeed({"run", "--orders=1", "--trait=y", "--covariates=z", "--table", dir.write("old", text)});
  EXPECT_THAT(groups("v\ty\tz\nAA\t1.5\t1\nAG\t2.5\t2\nAG\t3.5\t3\n"), ElementsAre("low", "high", "high"));
  EXPECT_TRUE(predict({"--table=new"})["replication"].is_null());
}

TEST_F(Predict, ReadsAnEarlierFormat) {
  train({"GG", "AG", "AA"});
  nlohmann::json stored = results();
  stored["format"] = 0;
  dir.write("episweep-out/results.json", stored.dump());
  EXPECT_THAT(groups("v\tw\nGG\t1\nAG\t1\n"), ElementsAre("high", "low"));
}

TEST_F(Predict, FindsAFactorInASideFile) {
  train({"smoker", "former", "never"}, {"--factors=v"});
  const Arguments pheno = {"--case=2", "--pheno",
                           dir.write("pheno", "IID v status\na Smoker 2\nb never 1\nc vapes 1\n")};
  EXPECT_THAT(groups("IID\tw\na\t1\nb\t1\nc\t1\nd\t1\n", pheno), ElementsAre("high", "low", "NA", "NA"));
}

TEST_F(Predict, RefusesBadRequestsAndNeverOverwritesUnasked) {
  train({"GG", "AG", "AA"});
  const Arguments command = {"predict", "episweep-out", "--table=old"};
  succeed(command);
  expect_refusal(command, {"predictions.tsv exists", "--force"});
  expect_refusal({"predict", "episweep-out", "--force", "--table=episweep-prediction/predictions.tsv"},
                 {"would overwrite"});
  expect_refusal(command + Arguments{"--model=x"}, {"no model of x"});
  expect_refusal(command + Arguments{"--time=status"}, {"not for a survival trait"});
  expect_refusal({"predict", "episweep-out"}, {"No genotypes"});
  expect_refusal({"predict", "elsewhere", "--table=old"}, {"There is no elsewhere/results.json"});
  dir.write("episweep-out/results.json", R"({"format": 2})");
  expect_refusal(command, {"format 2"});
  dir.write("episweep-out/results.json", R"({"format": 1, "best": 3})");
  expect_refusal(command, {"not as episweep wrote it"});
}

}  // namespace
}  // namespace episweep::test
