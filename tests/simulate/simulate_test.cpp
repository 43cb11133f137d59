#include "simulate/simulate.hpp"

#include "io/read_cohort.hpp"
#include "simulate/sampler.hpp"
#include "simulate/trait.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

Scenario small_scenario(const std::filesystem::path& out) {
  Scenario scenario;
  scenario.cases = 51;
  scenario.controls = 50;
  scenario.variants = 7;
  scenario.penetrance = {0.1, 0.2, 0.4};
  scenario.missing_rate = {0.1};
  scenario.out = out;
  return scenario;
}

// `spelling` names the genotypes with 0, 1 and 2 minor alleles.
void expect_sampled(const Config& input, const Scenario& scenario,
                    const std::array<std::string, 3>& spelling) {
  const Cohort cohort = read_cohort(input);
  const Sampler sampler(scenario);
  ASSERT_EQ(cohort.subjects(), scenario.subjects());
  ASSERT_EQ(cohort.variables.size(), scenario.variants);
  std::vector<std::uint8_t> states(scenario.subjects());
  for (int variant = 0; variant < scenario.variants; ++variant) {
    const Variable& variable = cohort.variables[variant];
    EXPECT_EQ(variable.name(), "snp" + std::to_string(variant + 1));
    variable.unpack(states);
    for (int i = 0; i < scenario.subjects(); ++i) {
      const int call = sampler.calls(variant, i / Sampler::kGroup)[i % Sampler::kGroup];
      ASSERT_EQ(states[i] == variable.levels() ? "none" : variable.level_names()[states[i]],
                call == kMissingCall ? "none" : spelling[call]);
      ASSERT_EQ(cohort.phenotype.is_case[i], i < scenario.cases);
    }
  }
}

TEST(Simulate, TablesHoldTheSampledGenotypes) {
  const TempDir dir;
  for (const char* name : {"new/data.tsv", "data.tsv.gz"}) {
    Config input;
    input.table = dir / name;
    simulate(small_scenario(input.table));
    expect_sampled(input, small_scenario(input.table), {"0", "1", "2"});
  }
  EXPECT_TRUE(read_file(dir / "data.tsv.gz").starts_with("\x1f\x8b"));
}

TEST(Simulate, PlinkFilesHoldTheSampledGenotypes) {
  const TempDir dir;
  Config input;
  input.bfile = {dir / "data.v1"};
  for (const char* name : {"data.v1", "data.v1.bed"}) {
    simulate(small_scenario(dir / name));
    expect_sampled(input, small_scenario(dir / name), {"G/G", "A/G", "A/A"});
    for (const char* file : {"data.v1.bed", "data.v1.bim", "data.v1.fam"})
      std::filesystem::remove(dir / file);
    EXPECT_TRUE(std::filesystem::is_empty(dir.path()));
  }
}

TEST(Simulate, BothFormatsHoldTheDrawnTimesAndCovariate) {
  const TempDir dir;
  Config table;
  table.table = dir / "data.tsv";
  Config plink;
  plink.bfile = {dir / "data"};
  plink.pheno = dir / "data.pheno";
  for (Config input : {table, plink}) {
    Scenario scenario = small_scenario(input.bfile.empty() ? input.table : input.bfile.front());
    scenario.trait = TraitKind::survival;
    scenario.covariate_effect = 1;
    scenario.censoring = 0.3;
    simulate(scenario);
    input.time = "time";
    input.event = "event";
    input.covariates = {"z"};
    const Phenotype read = read_cohort(input).phenotype;
    const Phenotype drawn = draw_phenotype(scenario);
    const auto near = testing::DoubleNear(1e-6);
    EXPECT_EQ(read.is_case, drawn.is_case);
    EXPECT_THAT(read.values, testing::Pointwise(near, drawn.values));
    EXPECT_THAT(read.covariates.at(0).values, testing::Pointwise(near, drawn.covariates.at(0).values));
  }
  EXPECT_THAT(read_file(dir / "data.fam"), testing::StartsWith("1 1 0 0 0 -9\n"));
}

TEST(Simulate, ReplacesFilesOnlyWithForce) {
  const TempDir dir;
  dir.write("data.fam", "precious");
  Scenario scenario = small_scenario(dir / "data");
  EXPECT_THAT([&] { simulate(scenario); }, refuses("data.fam", "--force"));
  EXPECT_EQ(read_file(dir / "data.fam"), "precious");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 1);
  scenario.force = true;
  simulate(scenario);
  EXPECT_THAT(read_file(dir / "data.fam"), testing::StartsWith("1 1 0 0 0 2\n2 2 0 0 0 2\n"));
}

TEST(Simulate, RefusesImpossibleScenarios) {
  const auto making = [](const std::map<std::string, Items>& values) {
    Settings settings = {{"out", {Items{"data"}, "out"}}};
    for (const auto& [name, items] : values) settings[name] = {items, name};
    return [settings] { make_scenario(settings); };
  };
  EXPECT_THAT(making({{"penetrance", Items(8, "0.1")}}), refuses("8 values", "9 for two"));
  EXPECT_THAT(making({{"penetrance", {"0.1"}}}), refuses("1 values"));
  EXPECT_THAT(making({{"penetrance", Items(9, "0")}}), refuses("0 everywhere"));
  EXPECT_THAT(making({{"penetrance", Items(3, "1")}}), refuses("1 everywhere"));
  EXPECT_THAT(making({{"penetrance", Items(9, "0.1")}, {"variants", {"1"}}}), refuses("2 loci", "Raise"));
  EXPECT_THAT(making({{"causal_maf", {"0.1"}}}), refuses("only with a `penetrance`"));
  EXPECT_THAT(making({{"noise_maf", {"0.3", "0.1"}}}), refuses("noise_maf", "lowest"));
  EXPECT_THAT(making({{"cases", {"10000000"}}}), refuses("limit of 10000000"));
  EXPECT_THAT(making({{"missing_rate", Items(3, "0.1")}}), refuses("missing_rate", "one rate"));
  EXPECT_THAT(making({{"missing_by_genotype", {"1", "2", "3"}}}), refuses("only with a `missing_rate`"));
  EXPECT_THAT(making({{"missing_rate", {"0.1"}}, {"missing_by_genotype", {"1", "2"}}}),
              refuses("three factors"));
  EXPECT_THAT(making({{"missing_rate", {"0", "0.5"}}, {"missing_by_genotype", {"1", "1", "3"}}}),
              refuses("chance of 1.5"));
  EXPECT_THAT(making({{"penetrance", Items(9, "0.1")}, {"variants", {"10"}}, {"linkage", {"0.5"}}}),
              refuses("`linkage_block`", "Lower it to 5"));
  EXPECT_THAT(making({{"effect", {"2"}}}), refuses("effect", "quantitative or survival"));
  EXPECT_THAT(making({{"trait", {"quantitative"}}, {"censoring", {"0.3"}}}),
              refuses("censoring", "survival"));
  EXPECT_THAT(making({{"trait", {"survival"}}, {"time_model", {"cox"}}, {"error_scale", {"1"}}}),
              refuses("error_scale", "lognormal or weibull"));
  EXPECT_THAT(making({{"out", {"folder/"}}}), refuses("names no file"));
}

}  // namespace
}  // namespace episweep::test
