#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace episweep {

enum class Method { mdr, qmdr, gmdr, surv, cox, qcox, aft, daft, raft, qaft };
enum class MissingPolicy { complete, category, mode, available, em };
enum class AftDistribution { lognormal, weibull, loglogistic };
enum class CensoredResidual { raw, expected };
enum class PermutationNull { association, main_effects };
enum class BackendChoice { automatic, cpu, cuda };

inline constexpr int kMaxOrder = 12;
inline constexpr int kMaxSplits = 1000;  // folds x repeats
inline constexpr int kMaxTop = 100'000;
inline constexpr int kMaxEmIterations = 10'000;
inline constexpr int kMaxFactorLevels = 16;
inline constexpr int kMaxSubjects = 10'000'000;
inline constexpr int kMaxPermutations = 100'000;
inline constexpr int kMaxShards = 100'000;
inline constexpr int kDefaultsVersion = 2;

// One of `count` equal shares of a job, numbered from 1.
struct Shard {
  int index = 1;
  int count = 1;
  bool named = false;  // by the user, so that even 1/1 leaves a shard to merge

  bool operator==(const Shard&) const = default;
};

// The settings of one search. docs/configuration.md describes each of them.
struct Config {
  std::filesystem::path table;
  std::vector<std::filesystem::path> bfile;
  std::vector<std::filesystem::path> vcf;
  std::filesystem::path pheno;
  std::filesystem::path covar;

  std::string trait;
  std::string case_label;
  std::string time;
  std::string event;
  std::string entry;
  std::vector<std::string> covariates;
  std::vector<std::string> categorical_covariates;
  std::string id_column;
  std::string fold_column;
  std::vector<std::string> factors;
  std::vector<std::string> ignore;
  std::vector<std::string> missing_genotypes;
  std::vector<std::string> missing_values;
  std::string delimiter;

  std::filesystem::path keep;
  std::filesystem::path remove;
  std::filesystem::path extract;
  std::filesystem::path exclude;
  std::vector<std::string> chr;
  int chr_set = 0;  // 0: inferred from the chromosome codes
  std::optional<double> maf;
  std::optional<double> mind;
  std::optional<double> geno;
  std::vector<std::string> require;

  std::optional<Method> method;          // by default, it follows from the trait
  std::optional<MissingPolicy> missing;  // by default, it follows from the method
  int em_iterations = 30;
  AftDistribution aft_distribution = AftDistribution::lognormal;
  std::optional<CensoredResidual> censored_residual;  // by default, expected
  std::vector<double> raft_bounds = {-1, 1};

  std::vector<int> orders = {1, 2};  // ascending, without repeats
  int folds = 10;
  int repeats = 1;
  std::uint64_t seed = 1;
  int top = 20;
  int permutations = 0;
  PermutationNull permutation_null = PermutationNull::association;

  BackendChoice backend = BackendChoice::automatic;
  int threads = 0;  // 0: every CPU that the process may use
  bool prune = true;
  Shard shard;

  std::filesystem::path out = "episweep-out";
  bool force = false;
  double checkpoint_seconds = 30;
  int defaults_version = kDefaultsVersion;  // a stored job keeps the version that it began with
};

}  // namespace episweep
