#include <algorithm>
#include <map>
#include <random>

#include "app/program.hpp"

namespace episweep::test {
namespace {

// A .raw has no positions, and names one allele only.
void erase_sites(nlohmann::json& json) {
  if (!json.is_structured()) return;
  if (json.is_object()) {
    for (const char* key : {"genotypes", "commonest", "chromosome", "position", "distance"}) json.erase(key);
  }
  for (nlohmann::json& part : json) erase_sites(part);
}

class StudyFiles : public Program {
 protected:
  // Made-up columns for the subjects of a .fam: the same for every seed, but in another order of rows.
  void write_pheno(const std::filesystem::path& fam, unsigned seed) const {
    std::ifstream subjects(fam);
    std::mt19937 values(1);
    std::vector<std::string> rows;
    for (std::string family, id, rest; subjects >> family >> id && std::getline(subjects, rest);) {
      std::ostringstream row;
      row << family << ' ' << id << ' ' << 1 + values() % 2 << ' ' << 1 + values() % 999 << ' '
          << values() % 60 << " site" << values() % 5 << '\n';
      rows.push_back(row.str());
    }
    std::ranges::shuffle(rows, std::mt19937(seed));
    std::string text = "FID IID ill days age site\n";
    for (const std::string& row : rows) text += row;
    dir.write("p.txt", text);
  }

  nlohmann::json search(const Arguments& flags) const {
    succeed(Arguments{"run", "--force", "--pheno=p.txt"} + flags);
    return findings("episweep-out");
  }

  // Compares the fileset with another form of its genotypes, for each kind of trait.
  void expect_same(const std::string& prefix, const Arguments& other) const {
    for (const Arguments& trait : {Arguments{"--trait=ill"}, Arguments{"--trait=days", "--covariates=age"},
                                   Arguments{"--time=days", "--event=ill", "--case=2", "--covariates=age"}}) {
      write_pheno(prefix + ".fam", 1);
      nlohmann::json expected = search(trait + Arguments{"--bfile", prefix});
      EXPECT_GT(expected["orders"][1]["combinations"], 100'000);
      write_pheno(prefix + ".fam", 2);
      nlohmann::json found = search(trait + other);
      if (other.front() == "--table") {
        erase_sites(expected);
        erase_sites(found);
      }
      EXPECT_EQ(found, expected) << trait.front();
    }
  }
};

TEST_F(StudyFiles, BedAndVcfAgree) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_same(shared_data("formats/gaston/LCT"), {"--vcf", shared_data("formats/gaston/LCT.vcf.gz")});
}

TEST_F(StudyFiles, BedAndRawAgree) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_same(shared_data("formats/BEDMatrix/example"),
              {"--table", shared_data("formats/BEDMatrix/example.raw")});
}

TEST_F(StudyFiles, RequireKeepsTheCombinationsThatHoldAVariantOrAFactor) {
  simulate("data");
  write_pheno(dir / "data.fam", 1);
  const Arguments flags = {"--bfile=data", "--trait=ill", "--factors=site", "--orders=2", "--top=55"};
  const nlohmann::json all = search(flags)["orders"][0];
  EXPECT_EQ(all["combinations"], 55);

  const auto scores = [](const nlohmann::json& top) {
    std::map<Arguments, double> train;
    for (const nlohmann::json& model : top) train[model["variants"]] = model["train"];
    return train;
  };
  auto expected = scores(all["top"]);
  std::erase_if(expected, [](const auto& model) {
    return std::ranges::count(model.first, "site") + std::ranges::count(model.first, "snp3") == 0;
  });
  const nlohmann::json required = search(flags + Arguments{"--require=site,snp3"})["orders"][0];
  EXPECT_EQ(required["combinations"], 19);
  EXPECT_EQ(scores(required["top"]), expected);
}

}  // namespace
}  // namespace episweep::test
