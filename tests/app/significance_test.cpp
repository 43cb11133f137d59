#include "app/program.hpp"

namespace episweep::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Significance = Program;

TEST_F(Significance, TheGametesTripleHasTheSmallestPossibleP) {
  SKIP_WITHOUT_SHARED_DATA();
  const Outcome outcome = succeed(
      {"run", "--table", shared_data("gametes/3way_h0.2.txt.gz"), "--orders=1,2,3", "--permutations=99"});
  const nlohmann::json found = results();
  EXPECT_EQ(found["best"]["variants"], (Arguments{"M0P0", "M0P1", "M0P2"}));
  EXPECT_EQ(found["p_value"], 0.01);
  EXPECT_EQ(found["best"]["adjusted_p"], 0.01);
  EXPECT_EQ(found["best"], found["orders"][2]["top"][0]);
  EXPECT_THAT(outcome.out, HasSubstr("Evidence of interaction"));
  EXPECT_THAT(outcome.out, HasSubstr("p = 0.01 from 99 permutations"));
}

TEST_F(Significance, AMainEffectIsNoInteraction) {
  for (const std::string trait : {"case_control", "quantitative", "survival"}) {
    SCOPED_TRACE(trait);
    succeed({"simulate", "--variants=15", "--penetrance=0.05,0.25,0.6", "--trait", trait, "--out",
             trait + ".tsv"});
    const Arguments columns = trait == "survival" ? Arguments{"--time=time", "--event=event"} : Arguments{};
    const Outcome outcome = succeed(
        Arguments{"run", "--table", trait + ".tsv", "--orders=2,3", "--permutations=19", "--out", trait} +
        columns);
    EXPECT_EQ(results(trait)["p_value"], 0.05);
    EXPECT_THAT(outcome.out, HasSubstr("No evidence of interaction"));
    EXPECT_THAT(outcome.out, HasSubstr("a main effect alone"));
    EXPECT_THAT(outcome.out, testing::ContainsRegex("snp8 alone: p = [0-9.]+e-[0-9]{2}"));
    EXPECT_THAT(read_file(dir / trait / "models.tsv"), Not(HasSubstr("\tyes\t")));
  }
}

TEST_F(Significance, PositionsAndProxiesComeFromEveryFormat) {
  SKIP_WITHOUT_SHARED_DATA();
  std::string pheno = "IID\tstatus\n";
  for (int row = 0; const std::string& line : lines_of(read_file(shared_data("formats/gaston/LCT.fam")))) {
    pheno += line.substr(0, line.find_first_of(" \t")) + (row++ < 250 ? "\t1\n" : "\t2\n");
  }
  const Arguments run = {"run", "--pheno", dir.write("pheno.tsv", pheno), "--maf=0.3"};
  const Outcome outcome = succeed(run + Arguments{"--bfile", shared_data("formats/gaston/LCT"), "--out=bed"});
  succeed(run + Arguments{"--vcf", shared_data("formats/gaston/LCT.vcf.gz"), "--out=vcf"});
  const nlohmann::json pair = results("bed")["orders"][1]["best"]["details"];
  EXPECT_EQ(pair, results("vcf")["orders"][1]["best"]["details"]);
  EXPECT_EQ(pair["variants"][0]["chromosome"], "2");
  EXPECT_EQ(pair["pairs"][0]["distance"],
            pair["variants"][1]["position"].get<int>() - pair["variants"][0]["position"].get<int>());
  EXPECT_THAT(outcome.out, HasSubstr("only repeat a higher one through linkage"));
}

}  // namespace
}  // namespace episweep::test
