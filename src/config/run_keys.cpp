#include "config/run_keys.hpp"

#include <algorithm>
#include <iterator>

#include "config/agreement.hpp"
#include "config/input_keys.hpp"
#include "config/methods.hpp"

namespace episweep {
namespace {

constexpr int kMaxThreads = 4096;
constexpr double kMaxResidual = 1000;
constexpr double kMaxCheckpointSeconds = 86'400;

// While the method is open, so is the default policy.
bool may_use_em(const Config& config) {
  if (config.missing) return config.missing == MissingPolicy::em;
  if (config.method) return default_policy(*config.method) == MissingPolicy::em;
  return config.time.empty() && config.covariates.empty();
}

Member shard_member(Shard& shard) {
  const auto get = [&shard] {
    return shard == Shard() ? Items{}
                            : Items{std::to_string(shard.index) + '/' + std::to_string(shard.count)};
  };
  const auto set = [&shard](const Items& items) {
    const std::string& text = items.front();
    const std::size_t slash = text.find('/');
    shard.named = true;
    return slash != std::string::npos && member(shard.index).set({text.substr(0, slash)}) &&
           member(shard.count).set({text.substr(slash + 1)});
  };
  return {.type = ItemType::text, .get = get, .set = set};
}

Keys method_keys(Config& config) {
  const Condition with_aft{[&config] { return has_aft_method(config); }, "to the AFT methods",
                           "Remove it, or set `method` to one such as qaft"};
  const Condition around_zero{
      [&bounds = config.raft_bounds] { return bounds.size() == 2 && bounds[0] < 0 && bounds[1] > 0; },
      "a negative and then a positive bound"};
  return {
      {.name = "method",
       .member = member(config.method, method_names([](const MethodFacts&) { return true; })),
       .help = "How cells are labelled and scored; by default mdr, gmdr, qmdr or qcox, as suits the trait"},
      {.name = "missing",
       .member = member(config.missing, policy_names()),
       .help = "Policy for missing genotypes; by default em for mdr, otherwise available"},
      {.name = "em_iterations",
       .member = member(config.em_iterations),
       .help = "EM iterations per table; 1 is one-step EM",
       .range = Range{1, kMaxEmIterations},
       .only_if = {[&config] { return may_use_em(config); }, "when `missing` is em",
                   "Remove it, or set `missing` to em"}},
      {.name = "aft_distribution",
       .member = member(config.aft_distribution, {"lognormal", "weibull", "loglogistic"}),
       .help = "Distribution of the times in the AFT null model",
       .only_if = with_aft},
      {.name = "censored_residual",
       .member = member(config.censored_residual, {"raw", "expected"}),
       .help = "A censored subject's AFT residual: by default expected beyond the censoring time, or raw as "
               "published",
       .only_if = with_aft},
      {.name = "raft_bounds",
       .member = member(config.raft_bounds),
       .help = "Limits to which raft clamps the risk scores",
       .range = Range{-kMaxResidual, kMaxResidual},
       .shape = around_zero,
       .only_if = {[&config] { return config.method == Method::raft; }, "when `method` is raft"}},
  };
}

Keys search_keys(Config& config) {
  return {
      {.name = "orders",
       .member = member(config.orders),
       .help = "Numbers of variants in a combination",
       .range = Range{1, kMaxOrder},
       .shape = {[&config] { return !config.orders.empty(); }, "at least one order, such as 1,2,3"}},
      {.name = "folds",
       .member = member(config.folds),
       .help = "Cross-validation folds",
       .range = Range{2, kMaxSplits}},
      {.name = "repeats",
       .member = member(config.repeats),
       .help = "Partitions into folds",
       .range = Range{1, kMaxSplits / 2.0}},
      {.name = "seed", .member = member(config.seed), .help = "Seed of the folds and the permutations"},
      {.name = "top",
       .member = member(config.top),
       .help = "Models listed per order",
       .range = Range{1, kMaxTop}},
      {.name = "permutations",
       .member = member(config.permutations),
       .help = "Searches of permuted data, for p-values",
       .range = Range{0, kMaxPermutations}},
      {.name = "permutation_null",
       .member = member(config.permutation_null, {"association", "main_effects"}),
       .help = "What the permutations keep: no link to the trait, or each variant's own effect",
       .only_if = {[&config] { return config.permutations > 0; }, "with `permutations`",
                   "Remove it, or set `permutations` to a number such as 999"}},
  };
}

Keys execution_keys(Config& config) {
  static_assert(kMaxShards == 100'000);
  const Condition is_share{[&shard = config.shard] {
                             return shard.index >= 1 && shard.index <= shard.count &&
                                    shard.count <= kMaxShards;
                           },
                           "K/N, with K from 1 to N and N up to 100000"};
  return {
      {.name = "shard",
       .member = shard_member(config.shard),
       .help = "One of N equal shares of the job, for `episweep merge`",
       .shape = is_share},
      {.name = "checkpoint_seconds",
       .member = member(config.checkpoint_seconds),
       .help = "Time between checkpoints; 0 saves after every task",
       .range = Range{0, kMaxCheckpointSeconds},
       .identifies_job = false},
      {.name = "backend",
       .member = member(config.backend, {"auto", "cpu", "cuda"}),
       .help = "Where to search; auto takes a GPU if one works",
       .identifies_job = false},
      {.name = "threads",
       .member = member(config.threads),
       .help = "CPU threads; 0 is every CPU that the process may use",
       .range = Range{0, kMaxThreads},
       .identifies_job = false},
      {.name = "prune",
       .member = member(config.prune),
       .help = "Screen combinations first; false scores all in full, with the same result",
       .identifies_job = false},
      {.name = "out",
       .member = member(config.out),
       .help = "Directory for the results",
       .identifies_job = false},
      {.name = "force",
       .member = member(config.force),
       .help = "Replace another job's results in the directory",
       .identifies_job = false},
      {.name = "defaults_version",
       .member = member(config.defaults_version),
       .help = "Version of the defaults; a stored job resumes with its own, and 1 adds shards to a job of "
               "release 0.1",
       .range = Range{1, kDefaultsVersion},
       .identifies_job = false},
  };
}

}  // namespace

Keys run_keys(Config& config) {
  Keys keys;
  for (const auto group : {input_keys, method_keys, search_keys, execution_keys}) {
    std::ranges::move(group(config), std::back_inserter(keys));
  }
  return keys;
}

Config make_config(const Settings& settings) {
  Config config;
  apply_settings(settings, run_keys(config));
  std::ranges::sort(config.orders);
  config.orders.erase(std::ranges::unique(config.orders).begin(), config.orders.end());
  check_agreement(config);
  return config;
}

std::vector<std::filesystem::path> list_input_paths(const Keys& keys) {
  std::vector<std::filesystem::path> paths;
  for (const Key& key : keys) {
    if (key.member.type == ItemType::path && key.name != "out") paths.append_range(key.member.get());
  }
  return paths;
}

void transform_paths(Config& config, const PathTransform& transform) {
  for (const Key& key : run_keys(config)) {
    Items paths = key.member.get();
    if (key.member.type != ItemType::path || paths.empty()) continue;
    for (std::string& path : paths) path = transform(path).string();
    key.member.set(paths);
  }
}

void validate(const Config& config) {
  Config copy = config;
  Config defaults;
  check_members(run_keys(copy), run_keys(defaults));
  check_agreement(config);
}

}  // namespace episweep
