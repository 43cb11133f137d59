#include "engine/engine.hpp"

#include <algorithm>

#include "cpu/cpu_backend.hpp"
#include "engine/search.hpp"
#include "engine/self_check.hpp"
#include "support/errors.hpp"
#include "support/random_study.hpp"

namespace episweep::test {
namespace {

Config config_for(std::vector<int> orders, BackendChoice backend = BackendChoice::cpu) {
  Config config;
  config.orders = std::move(orders);
  config.backend = backend;
  return config;
}

TEST(Engine, RequireKeepsTheFullSearchsModelsThatHoldARequiredVariable) {
  const RandomStudy study({.variants = 9, .missing_in_cases = 0.02, .factor_levels = {6}});
  const std::vector<int> required = {1, 4};
  Config config = config_for({1, 2, 3, 4});
  config.top = 1000;
  const Results full = search(study.problem(), config);
  config.top = 6;
  const Results found = search({study.variables, study.risk, study.folds, 0, required}, config);
  for (std::size_t i = 0; i < full.orders.size(); ++i) {
    std::vector<Model> expected = full.orders[i].top;
    std::erase_if(expected, [](const Model& model) {
      return std::ranges::none_of(model.variants,
                                  [](const std::string& name) { return name == "1" || name == "4"; });
    });
    EXPECT_EQ(found.orders[i].combinations, expected.size());
    expected.resize(std::min<std::size_t>(expected.size(), config.top));
    EXPECT_TRUE(std::ranges::equal(found.orders[i].top, expected, {}, &Model::variants, &Model::variants));
  }
}

// This program is linked with the emulated GPU.
TEST(Engine, GivesTheSameResultsOnEveryBackend) {
  const RandomStudy study({.variants = 7, .em_iterations = 30, .missing_in_cases = 0.1});
  const Problem problem = study.problem();
  EXPECT_EQ(search(problem, config_for({1, 2, 3}, BackendChoice::cuda)),
            search(problem, config_for({1, 2, 3})));
}

TEST(Engine, ReportsProgressUpToOne) {
  const RandomStudy study({.variants = 120});
  const Problem problem = study.problem();
  std::vector<Stage> stages;
  Config config = config_for({3});
  config.threads = 1;
  search(problem, config, &stages);
  ASSERT_GE(stages.size(), 2);
  EXPECT_LT(stages.front().fraction, 0.5);
  EXPECT_EQ(stages.back().fraction, 1);
  EXPECT_TRUE(std::ranges::is_sorted(stages, {}, &Stage::fraction));
}

TEST(Engine, RefusesTablesThatAreTooLarge) {
  const RandomStudy study({.factor_levels = {16, 16, 16, 16, 16, 16}});
  const Problem problem = study.problem();
  const Config config = config_for({6});
  EXPECT_THAT([&] { Engine(problem, config); }, refuses("order 6", "16777216 cells", "Lower `orders`"));
}

// Passes tiles on to the CPU, with one fault.
class FaultyBackend : public Backend {
 public:
  enum class Fault { none, skips_a_lane, loses_ties };

  FaultyBackend(const Problem& problem, Fault fault)
      : cpu_(make_cpu_backend(problem, 2, true)), fault_(fault) {}

  void sweep(std::span<const Tile> tiles, Leaderboard& leaderboard) override {
    Tile tile = tiles.front();
    if (fault_ == Fault::skips_a_lane) --tile.lane_end;
    if (fault_ == Fault::loses_ties) {
      std::vector<double> higher = leaderboard.cutoffs();
      for (double& cutoff : higher) cutoff += 1e-12;
      leaderboard.raise_cutoffs(higher);
    }
    cpu_->sweep({&tile, 1}, leaderboard);
  }

  std::uint64_t candidates() const override { return cpu_->candidates(); }

 private:
  std::unique_ptr<Backend> cpu_;
  Fault fault_;
};

TEST(SelfCheck, StopsOnAnyDifference) {
  const RandomStudy study({.variants = 50});
  const Problem problem = study.problem();
  const auto check = [&](FaultyBackend::Fault fault) {
    FaultyBackend backend(problem, fault);
    check_against_cpu(problem, 2, backend);
  };
  EXPECT_NO_THROW(check(FaultyBackend::Fault::none));
  EXPECT_THROW(check(FaultyBackend::Fault::skips_a_lane), std::runtime_error);
  EXPECT_THROW(check(FaultyBackend::Fault::loses_ties), std::runtime_error);
}

}  // namespace
}  // namespace episweep::test
