#include "io/subjects/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "episweep/error.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

// The rs of rs123; none for a name without a number.
std::optional<std::string_view> numbered_stem(std::string_view name) {
  const std::size_t digit = name.find_first_of("0123456789");
  if (digit == std::string_view::npos) return std::nullopt;
  return name.substr(0, digit);
}

}  // namespace

bool starts_like_a_fam(const Header& header) {
  const std::span names = header.names();
  return names.size() >= kFamColumns.size() &&
         std::ranges::equal(names.first(kFamColumns.size()), kFamColumns, {}, bare_name, bare_name);
}

std::vector<Role> roles_of(const Config& config) {
  std::vector<Role> roles = {{config.trait, "trait"},         {config.time, "time"},
                             {config.event, "event"},         {config.entry, "entry"},
                             {config.id_column, "id_column"}, {config.fold_column, "fold_column"}};
  for (const std::string& name : config.covariates) roles.push_back({name, "covariates"});
  for (const std::string& name : config.categorical_covariates) roles.push_back({name, "covariates"});
  for (const std::string& name : config.factors) roles.push_back({name, "factors"});
  for (const std::string& name : config.ignore) roles.push_back({name, "ignore"});
  std::erase_if(roles, [](const Role& role) { return role.column.empty(); });
  return roles;
}

bool is_pedigree_heading(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>({"mat", "pat", "sex", "sid"});
  return std::ranges::contains(kNames, bare_name(name));
}

bool is_named_like_a_variant(std::string_view name) {
  constexpr auto kStems =
      std::to_array<std::string_view>({"ax", "chr", "exm", "kgp", "locus", "marker", "rs", "snp", "variant"});
  const std::optional<std::string_view> stem = numbered_stem(name);
  if (!stem) return false;
  return stem->empty() ? name.contains(':') : std::ranges::contains(kStems, bare_name(*stem));
}

bool is_named_like_a_category(std::string_view name) {
  static const std::regex pattern(
      "((.*[^a-z])?(study|recruitment|assessment|genotyping)[^a-z]?)?"
      "(array|batch|cage|center|centre|chip|clinic|cohort|country|ethnicity|gender|hospital|plate|race|"
      "region|sex|site|study)"
      "[^a-z]?(code|id|no|nr|num|number)?");
  constexpr std::size_t kMaxNameSize = 100;  // std::regex recurses for each character
  return name.size() <= kMaxNameSize && std::regex_match(lower_case(name), pattern);
}

bool is_named_like_sex(std::string_view name) {
  const std::string bare = bare_name(name);
  return bare.starts_with("sex") || bare.ends_with("sex") || bare.contains("gender") ||
         bare.ends_with("male");
}

bool is_named_like_a_trait(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"affected", "affection", "case", "casecontrol", "cc", "class", "diagnosis", "disease", "label",
       "outcome", "pheno", "phenotype", "response", "status", "target", "trait", "y"});
  return std::ranges::contains(kNames, bare_name(name));
}

std::optional<int> find_named_like_a_trait(const Header& header, std::span<const int> columns) {
  std::optional<int> found;
  for (const int column : columns) {
    if (!is_named_like_a_trait(header.names()[column])) continue;
    if (found) refuse_unclear_trait(header, *found, column);
    found = column;
  }
  return found;
}

std::optional<int> find_rival_of_last(const Header& header, std::span<const int> columns) {
  const std::optional<std::string_view> stem = numbered_stem(header.names()[columns.back()]);
  const auto is_alike = [&](int column) { return numbered_stem(header.names()[column]) == stem; };
  if (!stem || 2 * std::ranges::count_if(columns, is_alike) <= std::ssize(columns)) return std::nullopt;
  const auto rival = std::ranges::find_if_not(columns, is_alike);
  return rival == columns.end() ? std::nullopt : std::optional(*rival);
}

void refuse_unclear_trait(const Header& header, int first, int second) {
  throw InputError(fmt::format(
      "{}: the trait could be column '{}' or column '{}'. Name it with `trait`, or with `time` and `event`.",
      header.path().string(), header.names()[first], header.names()[second]));
}

}  // namespace episweep
