#include "io/subjects/side_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <ranges>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/phenotype/tally.hpp"
#include "io/subjects/roles.hpp"
#include "io/text/table.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

void offer_trait(Sheet& sheet, Config& config, std::string_view usual_trait) {
  std::vector<int> free = sheet.free_columns();
  std::erase_if(free, [&](int column) { return is_pedigree_heading(sheet.header().names()[column]); });
  if (!lacks_trait(config) || free.empty()) return;
  std::optional<int> trait = sheet.header().find(usual_trait);
  if (!std::ranges::contains(free, trait))
    trait = free.size() == 1 ? free.front() : find_named_like_a_trait(sheet.header(), free);
  if (!trait) refuse_unclear_trait(sheet.header(), free[0], free[1]);
  sheet.assign(*trait, "trait");
  config.trait = sheet.header().names()[*trait];
}

void offer_covariates(Sheet& sheet, Config& config) {
  if (!config.covariates.empty()) return;
  for (const int column : sheet.free_columns()) {
    sheet.assign(column, "covariates");
    config.covariates.push_back(sheet.header().names()[column]);
  }
}

// Without `event` nobody is censored, which must not come about by oversight.
void check_unused_indicators(const Sheet& sheet) {
  for (const int column : sheet.free_columns()) {
    const std::string& name = sheet.header().names()[column];
    if (is_named_like_sex(name) || is_pedigree_heading(name)) continue;
    if (const Tally values(*sheet.find(name)); values.size() == 2 || values.size() == 3) {
      throw InputError(fmt::format(
          "{}: column '{}' could say who was censored, but there is no `event`. Name it in `event`, or if "
          "everyone had the event, in `ignore`.",
          sheet.header().place(), name));
    }
  }
}

Sheet read_sheet(const std::filesystem::path& path, std::string_view default_name,
                 const std::function<void(Sheet&)>& offer, Config& config) {
  Table table(path, config, default_name);
  table.header().require_distinct();
  Sheet sheet(table.header(), config);
  sheet.adopt_format_ids(table);
  sheet.ids();  // asks for missing IDs before their column is offered as something else
  offer(sheet);
  const std::vector<std::string>& names = sheet.header().names();
  for (const auto [column, type] : std::views::enumerate(table.get_column_types())) {
    if (type == "D" && std::ranges::contains(config.covariates, lower_case(names[column]), lower_case))
      config.categorical_covariates.push_back(names[column]);
  }
  const bool lacks_event =
      config.event.empty() && sheet.find(config.time) != nullptr && !has_version_1_defaults(config);
  for (const int column : sheet.free_columns()) {
    if (lacks_event || is_named_like_sex(names[column])) sheet.hold_unassigned(column);
  }
  do {
    sheet.add_row(table.row().cells(), table.row().line());
  } while (table.next());
  require_distinct(sheet.ids());
  if (lacks_event) check_unused_indicators(sheet);
  return sheet;
}

}  // namespace

SideFiles read_side_files(Config& config, std::string_view usual_trait) {
  SideFiles files;
  if (!config.pheno.empty())
    files.pheno = read_sheet(
        config.pheno, "PHENO", [&](Sheet& sheet) { offer_trait(sheet, config, usual_trait); }, config);
  if (!config.covar.empty())
    files.covar =
        read_sheet(config.covar, "COVAR", [&](Sheet& sheet) { offer_covariates(sheet, config); }, config);
  for (const std::string& name : config.categorical_covariates) {
    if (!std::ranges::contains(config.covariates, lower_case(name), lower_case))
      config.covariates.push_back(name);
  }
  return files;
}

}  // namespace episweep
