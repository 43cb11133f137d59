#include "store/identity.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "config/run_keys.hpp"
#include "store/hasher.hpp"

namespace episweep {
namespace {

struct InputPart {
  std::string name;
  Items keys;  // of the files that it may come from
};

// A change in one of these may change those after it too.
const std::vector<InputPart> kInputParts = {
    {"subjects", {"table", "bfile", "vcf", "pheno", "covar", "keep", "remove"}},
    {"variants", {"table", "bfile", "vcf", "extract", "exclude"}},
    {"genotypes", {"table", "bfile", "vcf"}},
    {"trait", {"table", "bfile", "pheno", "covar"}},
    {"covariates", {"table", "bfile", "pheno", "covar"}},
    {"factors", {"table", "bfile", "pheno", "covar"}},
    {"folds", {"table", "pheno", "covar"}},
};

std::map<std::string, Items> identifying_settings(Config config) {
  config.shard.named = false;
  std::map<std::string, Items> settings;
  for (const Key& key : run_keys(config)) {
    if (key.identifies_job) settings[key.name] = key.member.get();
  }
  return settings;
}

std::string spelled(const Items& items) {
  return items.empty() ? "unset" : fmt::format("{}", fmt::join(items, ","));
}

std::string with_files(const InputPart& part, Config config) {
  Items files;
  for (const Key& key : run_keys(config)) {
    const Items paths = key.member.get();
    if (!paths.empty() && std::ranges::contains(part.keys, key.name)) {
      files.push_back(fmt::format("`{}` {}", key.name, spelled(paths)));
    }
  }
  return fmt::format("the {}{}{}", part.name, files.empty() ? "" : " read from ", fmt::join(files, " or "));
}

}  // namespace

InputHashes hash_inputs(const Cohort& cohort, const Folds& folds) {
  std::map<std::string, Hasher> parts;
  for (const InputPart& part : kInputParts) parts[part.name];
  const Phenotype& phenotype = cohort.phenotype;
  parts.at("subjects").add(cohort.ids);
  parts.at("trait").add(phenotype.is_case).add(phenotype.values).add(phenotype.entry);
  parts.at("folds").add(folds.of_subject);
  for (const Covariate& covariate : phenotype.covariates) {
    parts.at("covariates").add(covariate.levels).add(covariate.values);
  }
  for (const Variable& variable : cohort.variables) {
    parts.at("variants").add(variable.name());
    Hasher& calls = parts.at(variable.kind() == Variable::Kind::factor ? "factors" : "genotypes");
    calls.add(variable.level_names()).add(variable.bits());
  }
  InputHashes hashes;
  for (const auto& [name, hasher] : parts) hashes[name] = hasher.hex();
  return hashes;
}

std::string differences(const JobIdentity& found, const JobIdentity& expected) {
  Items named;
  const auto expected_settings = identifying_settings(expected.config);
  for (const auto& [key, items] : identifying_settings(found.config)) {
    const Items& wanted = expected_settings.at(key);
    if (items != wanted)
      named.push_back(fmt::format("`{}` ({}, not {})", key, spelled(items), spelled(wanted)));
  }
  const auto changed = std::ranges::find_if(kInputParts, [&](const InputPart& part) {
    return !found.inputs.contains(part.name) || !expected.inputs.contains(part.name) ||
           found.inputs.at(part.name) != expected.inputs.at(part.name);
  });
  if (changed != kInputParts.end()) named.push_back(with_files(*changed, expected.config));
  return fmt::format("{}", fmt::join(named, " and "));
}

std::string fingerprint(const JobIdentity& identity) {
  Hasher hasher;
  for (const auto& [part, hash] : identity.inputs) hasher.add(hash);
  const auto defaults = identifying_settings({});
  Config config = identity.config;
  // Format 1 omits the default that it began with.
  if (config.censored_residual == CensoredResidual::raw) config.censored_residual.reset();
  for (const auto& [key, items] : identifying_settings(config)) {
    if (items != defaults.at(key)) hasher.add(key).add(items);
  }
  return hasher.hex();
}

}  // namespace episweep
