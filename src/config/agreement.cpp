#include "config/agreement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "config/methods.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

void check_trait(const Config& config) {
  if (!config.time.empty() && !config.trait.empty()) {
    throw InputError(
        fmt::format("Both `trait` ('{}') and `time` ('{}') are given. Keep one; a survival trait's status "
                    "goes in `event`.",
                    config.trait, config.time));
  }
}

void check_method(const Config& config, const MethodFacts& method) {
  if (config.time.empty() && !method.works_without_times) {
    throw InputError(fmt::format(
        "`method` {} needs survival times. Name their columns with `time` and `event`, or remove `method`.",
        method.name));
  }
  if (!config.time.empty() && method.times == TimeUse::none) {
    throw InputError(fmt::format(
        "`method` {} cannot use the survival times in '{}'. Set `method` to one of: {}.", method.name,
        config.time,
        fmt::join(method_names([](const MethodFacts& other) { return other.times != TimeUse::none; }),
                  ", ")));
  }
  const auto& covariates = config.covariates.empty() ? config.categorical_covariates : config.covariates;
  if (!covariates.empty() && !method.for_covariates.empty()) {
    throw InputError(
        fmt::format("`method` {} cannot adjust for '{}'. Set `method` to {}, or remove the `covariates`.",
                    method.name, fmt::join(covariates, "', '"), method.for_covariates));
  }
  if (!config.entry.empty() && method.times != TimeUse::cox_residual) {
    const auto with_cox = [](const MethodFacts& other) { return other.times == TimeUse::cox_residual; };
    throw InputError(fmt::format(
        "`method` {} cannot use the entry times in '{}'. Remove `entry`, or set `method` to one of: {}.",
        method.name, config.entry, fmt::join(method_names(with_cox), ", ")));
  }
  if (config.permutation_null == PermutationNull::main_effects && config.method != Method::mdr) {
    throw InputError(
        fmt::format("`permutation_null` main_effects shuffles within cases and controls, so it needs "
                    "`method` mdr, not {}. "
                    "Set `permutation_null` to association.",
                    method.name));
  }
  if (config.missing == MissingPolicy::em && method.times == TimeUse::risk_sets) {
    throw InputError(fmt::format(
        "`method` {} has no table for EM to complete. Set `missing` to available, or `method` to qcox.",
        method.name));
  }
}

void check_search(const Config& config) {
  if (std::ranges::adjacent_find(config.orders, std::greater_equal()) != config.orders.end()) {
    throw InputError("`orders` is not ascending, or has repeats. Give a list such as 1,2.");
  }
  if (!config.fold_column.empty() && config.repeats > 1) {
    throw InputError("`fold_column` fixes one partition, so `repeats` cannot draw more. Remove one of them.");
  }
  if (config.folds * config.repeats > kMaxSplits) {
    throw InputError(fmt::format("`folds` x `repeats` is {} x {}, above the limit of {}. Lower one of them.",
                                 config.folds, config.repeats, kMaxSplits));
  }
}

}  // namespace

void check_genotypes(const Config& config) {
  std::vector<std::string_view> sources;
  if (!config.table.empty()) sources.emplace_back("`table`");
  if (!config.bfile.empty()) sources.emplace_back("`bfile`");
  if (!config.vcf.empty()) sources.emplace_back("`vcf`");
  if (sources.empty()) {
    throw InputError(
        "No genotypes are given. Set `table` (--table FILE), `bfile` (--bfile PREFIX) or `vcf` (--vcf "
        "FILE).");
  }
  if (sources.size() > 1) {
    throw InputError(
        fmt::format("Genotypes are given by {}. Keep one of them.", fmt::join(sources, " and ")));
  }
}

void check_agreement(const Config& config) {
  check_genotypes(config);
  check_trait(config);
  if (config.method) check_method(config, facts_of(*config.method));
  check_search(config);
  if (config.out.empty()) throw InputError("`out` is empty. Name a directory for the results.");
}

}  // namespace episweep
