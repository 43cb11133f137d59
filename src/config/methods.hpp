#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "episweep/config.hpp"
#include "episweep/trait_kind.hpp"

namespace episweep {

// What a method makes of survival times.
enum class TimeUse { none, risk_sets, cox_residual, aft_residual };

// What decides whether a method suits the trait and the other settings.
struct MethodFacts {
  std::string_view name;
  bool works_without_times = false;
  TimeUse times = TimeUse::none;
  std::string_view for_covariates = {};  // the method to use instead, if this one cannot adjust for any
};

// In the order of the enumerators.
inline constexpr auto kMethods = std::to_array<MethodFacts>({
    {.name = "mdr", .works_without_times = true, .for_covariates = "gmdr"},
    {.name = "qmdr", .works_without_times = true},
    {.name = "gmdr", .works_without_times = true, .times = TimeUse::cox_residual},
    {.name = "surv", .times = TimeUse::risk_sets, .for_covariates = "qcox"},
    {.name = "cox", .times = TimeUse::cox_residual},
    {.name = "qcox", .times = TimeUse::cox_residual},
    {.name = "aft", .times = TimeUse::aft_residual},
    {.name = "daft", .times = TimeUse::aft_residual},
    {.name = "raft", .times = TimeUse::aft_residual},
    {.name = "qaft", .times = TimeUse::aft_residual},
});

constexpr const MethodFacts& facts_of(Method method) { return kMethods.at(static_cast<std::size_t>(method)); }

constexpr Method default_method(TraitKind trait, bool has_covariates) {
  if (trait == TraitKind::survival) return Method::qcox;
  if (trait == TraitKind::quantitative) return Method::qmdr;
  return has_covariates ? Method::gmdr : Method::mdr;
}

// Whether the job uses the defaults of release 0.1, because that release stored it.
inline bool has_version_1_defaults(const Config& config) { return config.defaults_version == 1; }

inline bool has_aft_method(const Config& config) {
  return config.method && facts_of(*config.method).times == TimeUse::aft_residual;
}

inline CensoredResidual get_censored_residual(const Config& config) {
  return config.censored_residual.value_or(has_version_1_defaults(config) ? CensoredResidual::raw
                                                                          : CensoredResidual::expected);
}

constexpr MissingPolicy default_policy(Method method) {
  return method == Method::mdr ? MissingPolicy::em : MissingPolicy::available;
}

// In the order of the enumerators.
inline std::vector<std::string> policy_names() { return {"complete", "category", "mode", "available", "em"}; }

template <typename Predicate>
std::vector<std::string> method_names(Predicate wanted) {
  std::vector<std::string> names;
  for (const MethodFacts& method : kMethods) {
    if (wanted(method)) names.emplace_back(method.name);
  }
  return names;
}

}  // namespace episweep
