#include "simulate/sampler.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace episweep {
namespace {

Scenario sized(int cases, int controls, int variants) {
  Scenario scenario;
  scenario.cases = cases;
  scenario.controls = controls;
  scenario.variants = variants;
  return scenario;
}

// The subjects must fill their groups.
std::vector<int> column(const Sampler& sampler, int variant) {
  std::vector<int> calls;
  for (int group = 0; group < sampler.groups(); ++group) {
    std::ranges::copy(sampler.calls(variant, group), std::back_inserter(calls));
  }
  return calls;
}

void expect_binomial(double count, double trials, double chance) {
  EXPECT_NEAR(count, trials * chance, 4 * std::sqrt(trials * chance * (1 - chance)));
}

TEST(Sampler, NoiseIsIndependentAndInHardyWeinbergProportions) {
  Scenario scenario = sized(50'000, 50'000, 2);
  scenario.noise_maf = {0.2};
  const Sampler sampler(scenario);
  const std::vector<int> first = column(sampler, 0);
  const std::vector<int> second = column(sampler, 1);
  std::array<int, 9> counts{};
  for (std::size_t i = 0; i < first.size(); ++i) ++counts.at(3 * first[i] + second[i]);
  const std::array share = {0.64, 0.32, 0.04};
  for (int cell = 0; cell < 9; ++cell)
    expect_binomial(counts[cell], 100'000, share[cell / 3] * share[cell % 3]);
}

TEST(Sampler, NoiseFrequenciesFillTheirRangeEvenly) {
  Scenario scenario = sized(4000, 4000, 600);
  scenario.noise_maf = {0.1, 0.4};
  const Sampler sampler(scenario);
  std::array<int, 3> thirds{};
  for (int variant = 0; variant < scenario.variants; ++variant) {
    const std::vector<int> calls = column(sampler, variant);
    const double maf = std::accumulate(calls.begin(), calls.end(), 0) / 16000.0;
    EXPECT_NEAR(maf, 0.25, 0.165);
    ++thirds[int{maf > 0.2} + int{maf > 0.3}];
  }
  for (const int count : thirds) expect_binomial(count, 600, 1.0 / 3);
}

TEST(Sampler, CausalGenotypesFollowThePenetranceGivenTheClass) {
  Scenario scenario = sized(60'001, 39'999, 10);
  scenario.causal_maf = 0.5;
  scenario.penetrance = {0, 0.5, 1, 0, 0, 0.25, 0.5, 0, 0};
  const Sampler sampler(scenario);
  ASSERT_THAT(sampler.causal_variants(), testing::ElementsAre(2, 7));
  const std::vector<int> first = column(sampler, 2);
  const std::vector<int> second = column(sampler, 7);
  std::array<int, 9> cases{};
  std::array<int, 9> controls{};
  for (int i = 0; i < scenario.subjects(); ++i)
    ++(i < scenario.cases ? cases : controls).at(3 * first[i] + second[i]);

  // The cells hold 1 2 1, 2 4 2, 1 2 1 sixteenths of the population; 3 sixteenths are cases.
  const std::array case_parts = {0.0, 1.0, 1.0, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0};
  const std::array control_parts = {1.0, 1.0, 0.0, 2.0, 4.0, 1.5, 0.5, 2.0, 1.0};
  for (int cell = 0; cell < 9; ++cell) {
    expect_binomial(cases[cell], scenario.cases, case_parts[cell] / 3);
    expect_binomial(controls[cell], scenario.controls, control_parts[cell] / 13);
  }
}

TEST(Sampler, AVeryRareDiseaseIsDrawnDirectly) {
  Scenario scenario = sized(400, 400, 3);
  scenario.causal_maf = 0.001;
  scenario.penetrance.assign(27, 0);
  scenario.penetrance.back() = 1e-9;
  const Sampler sampler(scenario);
  for (int variant = 0; variant < 3; ++variant) {
    const std::vector<int> calls = column(sampler, variant);
    EXPECT_EQ(std::count(calls.begin(), calls.begin() + 400, 2), 400);
    EXPECT_GT(std::count(calls.begin() + 400, calls.end(), 0), 390);
  }
}

TEST(Sampler, AMissingRateHidesCallsAndChangesNone) {
  Scenario scenario = sized(20'000, 20'000, 2);
  scenario.penetrance = {0.1, 0.2, 0.3};
  const Sampler complete(scenario);
  scenario.missing_rate = {0.1};
  const Sampler incomplete(scenario);
  for (int variant = 0; variant < scenario.variants; ++variant) {
    const std::vector<int> truth = column(complete, variant);
    const std::vector<int> calls = column(incomplete, variant);
    std::array<int, 3> hidden{};
    for (std::size_t i = 0; i < calls.size(); ++i) {
      ASSERT_TRUE(calls[i] == truth[i] || calls[i] == kMissingCall);
      hidden.at(truth[i]) += int{calls[i] == kMissingCall};
    }
    for (int call = 0; call < 3; ++call) expect_binomial(hidden[call], std::ranges::count(truth, call), 0.1);
  }
}

TEST(Sampler, EachClassMayHaveItsOwnMissingRate) {
  Scenario scenario = sized(30'001, 19'999, 1);
  for (const double of_cases : {0.0, 0.15}) {
    scenario.missing_rate = {of_cases, 0.05};
    const std::vector<int> calls = column(Sampler(scenario), 0);
    const auto first_control = calls.begin() + scenario.cases;
    expect_binomial(std::count(calls.begin(), first_control, kMissingCall), scenario.cases, of_cases);
    expect_binomial(std::count(first_control, calls.end(), kMissingCall), scenario.controls, 0.05);
  }
}

TEST(Sampler, TheGenotypeMayChangeTheMissingRateOfEachClass) {
  Scenario scenario = sized(40'000, 40'000, 1);
  scenario.noise_maf = {0.4};
  const std::vector<int> truth = column(Sampler(scenario), 0);
  scenario.missing_rate = {0.1, 0.05};
  scenario.missing_by_genotype = {1, 3, 0, 2, 1, 8};
  const std::vector<int> calls = column(Sampler(scenario), 0);
  std::array<int, 6> subjects{};
  std::array<int, 6> hidden{};
  for (int i = 0; i < scenario.subjects(); ++i) {
    const int kind = truth[i] + (scenario.is_case(i) ? 0 : 3);
    ++subjects.at(kind);
    hidden.at(kind) += int{calls[i] == kMissingCall};
  }
  const std::array chances = {0.1, 0.3, 0.0, 0.1, 0.05, 0.4};
  for (int kind = 0; kind < 6; ++kind) expect_binomial(hidden[kind], subjects[kind], chances[kind]);
}

double correlation(const std::vector<int>& first, const std::vector<int>& second) {
  const auto covariance = [](const std::vector<int>& a, const std::vector<int>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) -
           std::reduce(a.begin(), a.end(), 0.0) * std::reduce(b.begin(), b.end(), 0.0) / std::ssize(a);
  };
  return covariance(first, second) / std::sqrt(covariance(first, first) * covariance(second, second));
}

// At equal frequencies, D' is the correlation. The table has no effect, so that the sample is the population.
TEST(Sampler, LinkageJoinsTheVariantsOfABlockAndKeepsTheirProportions) {
  Scenario scenario = sized(30'000, 30'000, 9);
  scenario.noise_maf = {scenario.causal_maf = 0.2};
  scenario.penetrance = {0.5, 0.5, 0.5};
  scenario.linkage = 0.7;
  scenario.linkage_block = 3;
  const Sampler sampler(scenario);
  ASSERT_THAT(sampler.causal_variants(), testing::ElementsAre(4));
  for (int variant = 0; variant < 8; ++variant) {
    const std::vector<int> calls = column(sampler, variant);
    EXPECT_NEAR(correlation(calls, column(sampler, variant + 1)), variant % 3 == 2 ? 0 : 0.7, 0.015)
        << variant;
    expect_binomial(std::ranges::count(calls, 1), 60'000, 0.32);
    expect_binomial(std::ranges::count(calls, 2), 60'000, 0.04);
  }
  EXPECT_NEAR(correlation(column(sampler, 3), column(sampler, 5)), 0.7, 0.015);
}

TEST(Sampler, FullLinkageCopiesACausalVariant) {
  Scenario scenario = sized(200, 200, 4);
  scenario.noise_maf = {scenario.causal_maf};
  scenario.penetrance = {0.01, 0.2, 0.9};
  const std::vector<int> unlinked = column(Sampler(scenario), 2);
  scenario.linkage = 1;
  for (int variant = 0; variant < 4; ++variant) EXPECT_EQ(column(Sampler(scenario), variant), unlinked);
}

TEST(Sampler, ASeedFixesTheGenotypesOnEveryPlatform) {
  Scenario scenario = sized(8, 8, 1);
  scenario.noise_maf = {0.5};
  const std::vector<int> calls = column(Sampler(scenario), 0);
  EXPECT_THAT(calls, testing::ElementsAre(0, 1, 0, 1, 0, 2, 2, 1, 1, 1, 1, 0, 1, 1, 2, 1));
  scenario.seed += std::uint64_t{1} << 32;
  EXPECT_NE(column(Sampler(scenario), 0), calls);
}

}  // namespace
}  // namespace episweep
