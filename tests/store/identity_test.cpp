#include "store/identity.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace episweep {
namespace {

Variable column(const std::string& name, const std::vector<std::uint8_t>& states,
                Variable::Kind kind = Variable::Kind::variant) {
  return {name, {"0", "1", "2"}, states, kind};
}

struct SmallJob {
  SmallJob() {
    config.table = "t.tsv";
    cohort.ids = {"a", "b", "c", "d"};
    cohort.phenotype.values = {1, 2, 3, 4};
    cohort.phenotype.covariates = {{"age", {}, {5, 6, 7, 8}}};
    cohort.variables = {column("x", {0, 1, 2, 0}), column("smoker", {0, 1, 1, 0}, Variable::Kind::factor)};
  }

  JobIdentity identity() const { return {config, hash_inputs(cohort, folds)}; }

  Cohort cohort;
  Folds folds{2, {{0, 1, 0, 1}}};
  Config config;
};

std::string differences_after(const std::function<void(SmallJob&)>& change) {
  SmallJob job;
  change(job);
  std::string named = differences(SmallJob().identity(), job.identity());
  EXPECT_EQ(named.empty(), fingerprint(job.identity()) == fingerprint(SmallJob().identity())) << named;
  return named;
}

TEST(Identity, IgnoresWhereAndHowAJobRuns) {
  EXPECT_EQ("", differences_after([](SmallJob& job) {
              job.config.table = "moved.tsv";
              job.config.backend = BackendChoice::cuda;
              job.config.threads = 3;
              job.config.prune = false;
              job.config.shard.named = true;
              job.config.checkpoint_seconds = 1;
              job.config.out = "elsewhere";
              job.config.force = true;
            }));
}

TEST(Identity, NamesTheInputThatChanged) {
  const std::vector<std::pair<std::string, std::function<void(SmallJob&)>>> changes = {
      {"subjects", [](SmallJob& job) { std::swap(job.cohort.ids[0], job.cohort.ids[1]); }},
      {"variants", [](SmallJob& job) { job.cohort.variables[0].rename("y"); }},
      {"genotypes", [](SmallJob& job) { job.cohort.variables[0] = column("x", {0, 1, 2, 1}); }},
      {"genotypes", [](SmallJob& job) { job.cohort.variables[0] = column("x", {0, 1, 3, 0}); }},
      {"factors",
       [](SmallJob& job) {
         job.cohort.variables[1] = column("smoker", {1, 1, 1, 0}, Variable::Kind::factor);
       }},
      {"trait", [](SmallJob& job) { job.cohort.phenotype.values[0] = 1.000001; }},
      {"trait", [](SmallJob& job) { job.cohort.phenotype.is_case = {1, 1, 0, 1}; }},
      {"trait", [](SmallJob& job) { job.cohort.phenotype.entry = {0, 0, 1, 1}; }},
      {"covariates", [](SmallJob& job) { job.cohort.phenotype.covariates[0].values[3] = 9; }},
      {"folds", [](SmallJob& job) { job.folds.of_subject = {{0, 1, 1, 0}}; }}};
  for (const auto& [part, change] : changes) {
    EXPECT_EQ(differences_after(change), "the " + part + " read from `table` t.tsv");
  }
}

TEST(Identity, NamesEverySettingThatChanged) {
  EXPECT_EQ(differences_after([](SmallJob& job) {
              job.config.orders = {2, 3};
              job.config.permutations = 9;
              job.config.require = {"x"};
            }),
            "`orders` (1,2, not 2,3) and `permutations` (0, not 9) and `require` (unset, not x)");
}

}  // namespace
}  // namespace episweep
