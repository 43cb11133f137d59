#include "io/subjects/join.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "config/nearest.hpp"
#include "episweep/error.hpp"
#include "io/subjects/roles.hpp"
#include "io/text/text.hpp"

namespace episweep {

Join::Join(const Sheet& genotyped, const SideFiles& files, const Config& config)
    : covar_(files.covar ? &*files.covar : nullptr) {
  for (const std::optional<Sheet>* file : {&files.pheno, &files.covar}) {
    if (!*file) continue;
    const Sheet& sheet = **file;
    std::vector<int> row_of = match_ids(genotyped.ids(), sheet.ids(), config);
    if (std::ranges::count(row_of, kAbsent) == genotyped.size()) {
      throw InputError(fmt::format("{}. Spell the IDs alike, or name their column with `id_column`.",
                                   describe_no_overlap(genotyped.ids(), sheet.ids())));
    }
    parts_.push_back({&sheet, std::move(row_of), ColumnSource::side_file});
  }
  parts_.push_back({&genotyped, std::vector<int>(genotyped.size()),
                    starts_like_a_fam(genotyped.header()) ? ColumnSource::fam : ColumnSource::table});
  std::ranges::iota(parts_.back().row_of, 0);
  for (const Role& role : roles_of(config)) require_column(role.column, role.key);
}

void Join::require_column(const std::string& name, std::string_view key) const {
  if (std::ranges::any_of(parts_,
                          [&](const Part& part) { return part.sheet->header().find(name).has_value(); }))
    return;
  std::vector<std::string> files;
  std::vector<std::string> names;
  for (const Part& part : parts_) {
    files.push_back(part.sheet->header().path().string());
    names.append_range(part.sheet->header().names());
  }
  const std::optional<std::string> meant = nearest(name, names);
  std::erase_if(names, [](std::string_view other) { return is_fid_heading(other) || is_iid_heading(other); });
  std::string remedy = names.empty() ? "Give it in `pheno` or `covar`" : "Name one of " + quote_some(names);
  if (meant) remedy = fmt::format("The nearest is '{}'", *meant);
  throw InputError(
      fmt::format("{}: there is no column '{}' for `{}`. {}.", fmt::join(files, " and "), name, key, remedy));
}

void Join::drop_unmatched(Selection& selection) const {
  for (const Part& part : parts_) {
    selection.drop(fmt::format("without a row in {}", part.sheet->header().path().filename().string()),
                   "Check the IDs", [&](int subject) { return part.row_of[subject] == kAbsent; });
  }
}

void Join::restore_plink_ids(Selection& selection) const {
  const auto has_families = [](const Part& part) { return part.sheet->ids().families != nullptr; };
  if (parts_.size() == 1 || has_families(parts_.back())) return;
  const auto part = std::ranges::find_if(parts_, has_families);
  if (part == parts_.end()) return;
  // Where the IID alone made the match, these are the IDs that the subjects have already.
  const std::vector<std::string> ids = part->sheet->labels();
  selection.rename([&](int subject) { return ids[part->row_of[subject]]; });
}

JoinedColumn Join::column(std::string_view name) const {
  const Part& part =
      *std::ranges::find_if(parts_, [&](const Part& part) { return part.sheet->find(name) != nullptr; });
  return {*part.sheet->find(name), part.row_of, part.source};
}

std::optional<JoinedColumn> Join::find_sex_column() const {
  for (const Part& part : parts_) {
    if (const TextColumn* const sex = part.sheet->find_sex_column())
      return JoinedColumn{*sex, part.row_of, part.source};
  }
  return std::nullopt;
}

JoinedColumn Join::covariate(std::string_view name) const {
  if (covar_ == nullptr || covar_->find(name) == nullptr) return column(name);
  return {*covar_->find(name), std::ranges::find(parts_, covar_, &Part::sheet)->row_of,
          ColumnSource::side_file};
}

}  // namespace episweep
