#include <map>

#include "app/program.hpp"

namespace episweep::test {
namespace {

class PublicData : public Program {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED_DATA(); }

  nlohmann::json search(std::string_view table, Arguments flags) const {
    flags.insert(flags.begin(), {"run", "--force", "--table", shared_data(table)});
    succeed(flags);
    return results();
  }
};

TEST_F(PublicData, EveryModelAgreesWithJavaMdr) {
  const nlohmann::json found =
      search("mdr_sample.tsv", {"--fold-column=fold", "--orders=1,2,3", "--top=2000"});
  std::map<std::string, nlohmann::json> by_name;
  for (const nlohmann::json& order : found["orders"]) {
    for (const nlohmann::json& model : order["top"]) {
      std::string name;
      for (const std::string variant : model["variants"]) name += (name.empty() ? "" : ",") + variant;
      by_name[name] = model;
    }
  }
  std::ifstream peer(shared_data("peers/java_mdr_sample_all_models.tsv"));
  std::string name;
  std::getline(peer, name);
  constexpr double kHalfOfLastDecimal = 0.5e-4 + 1e-12;
  int compared = 0;
  for (double order = 0, folds = 0, train = 0, test = 0; peer >> order >> folds >> name >> train >> test;
       ++compared) {
    EXPECT_NEAR(by_name.at(name)["train"].get<double>(), train, kHalfOfLastDecimal) << name;
    EXPECT_NEAR(by_name.at(name)["test"].get<double>(), test, kHalfOfLastDecimal) << name;
  }
  EXPECT_EQ(compared, 1350);
  EXPECT_EQ(by_name.size(), 1350);
}

TEST_F(PublicData, MdrSample) {
  const nlohmann::json best = search("mdr_sample.tsv", {"--fold-column=fold", "--orders=1,2,3"})["best"];
  EXPECT_EQ(best["variants"], (Arguments{"X1", "X6", "X8"}));
  EXPECT_EQ(best["cvc"], 10);
  EXPECT_DOUBLE_EQ(best["test"], 0.8625);
}

TEST_F(PublicData, IncompleteGenotypes) {
  const nlohmann::json found = search(
      "incomplete.tsv", {"--fold-column=fold", "--trait=class", "--missing-genotypes=3", "--orders=2"});
  EXPECT_EQ(found["best"]["variants"], (Arguments{"snp9", "snp10"}));
  EXPECT_EQ(found["best"]["cvc"], 9);
}

TEST_F(PublicData, ListeriaRunsWithEverySurvivalMethod) {
  for (const char* method : {"gmdr", "surv", "cox", "qcox", "aft", "daft", "raft", "qaft"}) {
    SCOPED_TRACE(method);
    const nlohmann::json found =
        search("listeria.tsv",
               {"--time=time", "--event=status", "--fold-column=fold", "--orders=1,2,3", "--method", method});
    const int markers = found["orders"][0]["combinations"];
    EXPECT_GT(markers, 60);
    EXPECT_EQ(found["orders"][2]["combinations"], markers * (markers - 1) * (markers - 2) / 6);
    // The cross's known loci are on chromosomes 5 and 13.
    EXPECT_THAT(found["orders"][0]["best"]["variants"][0].get<std::string>(),
                testing::ContainsRegex("^D(5|13)M"));
  }
}

TEST_F(PublicData, TablesAsPeopleSaveThem) {
  EXPECT_EQ(search("formats/mdrdata.txt", {"--trait=class", "--orders=3"})["best"]["variants"],
            (Arguments{"X1", "X6", "X8"}));
  EXPECT_EQ(search("formats/mdr1.txt.gz", {"--trait=Response", "--orders=2"})["best"]["variants"],
            (Arguments{"SNP.4", "SNP.9"}));
}

TEST_F(PublicData, GametesCausalColumns) {
  const std::map<std::string, Arguments> causal = {{"2way_NA_0.1", {"M0P0", "M0P1"}},
                                                   {"2way_imb_0.9", {"M0P0", "M0P1"}},
                                                   {"3way_h0.2", {"M0P0", "M0P1", "M0P2"}},
                                                   {"xor_4", {"M0P1", "M0P2", "M0P3", "M0P4"}}};
  for (const auto& [name, variants] : causal) {
    EXPECT_EQ(search("gametes/" + name + ".txt.gz",
                     {"--orders", std::to_string(variants.size())})["best"]["variants"],
              variants);
  }
}

}  // namespace
}  // namespace episweep::test
