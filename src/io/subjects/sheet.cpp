#include "io/subjects/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "episweep/error.hpp"
#include "io/subjects/roles.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

// Without `event` nobody is censored, which must not come about by oversight.
void refuse_overlooked_event(const Sheet& sheet) {
  constexpr auto kParts =
      std::to_array<std::string_view>({"cens", "cnsr", "dead", "death", "died", "event", "status"});
  for (const int column : sheet.free_columns()) {
    const std::string& name = sheet.header().names()[column];
    const std::string bare = bare_name(name);
    if (std::ranges::none_of(kParts, [&](std::string_view part) { return bare.contains(part); })) continue;
    throw InputError(fmt::format(
        "{}: column '{}' seems to say who was censored, but there is no `event`. Name it in `event`, or if "
        "everyone had the event, in `ignore`, `covariates` or `factors`.",
        sheet.header().place(), name));
  }
}

}  // namespace

Sheet::Sheet(Header header, const Config& config)
    : header_(std::move(header)),
      starts_like_a_fam_(starts_like_a_fam(header_)),
      rows_(std::make_shared<RowPlaces>(RowPlaces{header_.path(), {}})) {
  for (const Role& role : roles_of(config)) {
    if (const std::optional<int> column = header_.find(role.column)) assign(*column, role.key);
  }
  find_ids(config);
  if (starts_like_a_fam_) hold_unassigned(kFamSex);
  for (const std::string& code : config.missing_values) missing_values_.insert(canonical_value(code));
  if (!config.time.empty() && config.event.empty()) refuse_overlooked_event(*this);
}

void Sheet::find_ids(const Config& config) {
  const auto hold_first = [&](auto is_heading) -> std::optional<int> {
    const auto name = std::ranges::find_if(header_.names(), is_heading);
    if (name == header_.names().end()) return std::nullopt;
    return hold(static_cast<int>(name - header_.names().begin()));
  };
  family_ = hold_first(is_fid_heading);
  id_ = hold_first(is_iid_heading);
  if (const std::optional<int> named = header_.find(config.id_column)) id_ = named;
}

void Sheet::hold_unassigned(int column) {
  if (!columns_.contains(column)) unassigned_.insert(hold(column));
}

void Sheet::adopt_format_ids(const Table& table) {
  const std::vector<std::string>& names = header_.names();
  if (const std::vector<std::string>& types = table.get_column_types(); !types.empty()) {
    const bool has_family = types.size() > 1 && types[1] == "0" && bare_name(names[1]) != "missing";
    if (has_family && !family_) family_ = hold(0);
    if (!id_) id_ = hold(has_family ? 1 : 0);
    for (int column = 0; column < std::ssize(types); ++column) {
      if (types[column] == "0") hold(column);  // so that it is offered neither as a trait nor as a covariate
    }
  }
  if (!id_ && (names[0] == "<Marker>" || names[0] == "<Trait>")) id_ = hold(0);
  if (const std::optional<int> id = table.get_chromosomes().empty() ? std::nullopt : header_.find("id");
      id && !id_)
    id_ = hold(*id);
  if (id_ || !table.has_row_names()) return;
  id_ = hold(0);
  // R numbers the rows that have no names, so matching these with IDs would be a join on row order.
  ids_are_row_numbers_ = parse_number(table.row().cells()[0]).has_value();
}

int Sheet::hold(int column) {
  const std::string& name = header_.names()[column];
  columns_.try_emplace(column, rows_, name.empty() ? "(unnamed first column)" : name);
  return column;
}

void Sheet::assign(int column, std::string_view key) {
  const std::string_view earlier = keys_.try_emplace(column, key).first->second;
  // Adjusting for a factor's main effect leaves its interactions to be found.
  if (earlier != key && !(earlier == "covariates" && key == "factors")) {
    throw InputError(fmt::format("{}: column '{}' is in both `{}` and `{}`. Give it one role.",
                                 header_.path().string(), header_.names()[column], earlier, key));
  }
  if (key != "ignore") hold(column);
}

std::vector<int> Sheet::free_columns() const {
  std::vector<int> free;
  for (int column = starts_like_a_fam_ ? kFamColumns.size() : 0; column < std::ssize(header_.names());
       ++column) {
    if (!header_.names()[column].empty() && !keys_.contains(column) &&
        (!columns_.contains(column) || unassigned_.contains(column)))
      free.push_back(column);
  }
  return free;
}

bool Sheet::is_phenotype_column(int column) const {
  constexpr auto kKeys = std::to_array<std::string_view>({"trait", "time", "event", "entry", "covariates"});
  const auto role = keys_.find(column);
  return role != keys_.end() && std::ranges::contains(kKeys, role->second);
}

void Sheet::add_row(const StringList& cells, std::int64_t line) {
  if (size() == kMaxSubjects) {
    throw InputError(fmt::format("{}: the limit is {} subjects. Analyse a subset of them.",
                                 place(header_.path(), line), kMaxSubjects));
  }
  rows_->lines.push_back(line);
  for (auto& [index, column] : columns_) {
    const bool is_unknown_sex = starts_like_a_fam_ && index == kFamSex && cells[index] == "0";
    const bool is_listed_missing = !missing_values_.empty() && is_phenotype_column(index) &&
                                   missing_values_.contains(canonical_value(cells[index]));
    column.push_back(is_unknown_sex || is_listed_missing ? "NA" : cells[index]);
  }
}

Ids Sheet::id_columns(int id) const { return {columns_.at(id), family_ ? &columns_.at(*family_) : nullptr}; }

std::vector<std::string> Sheet::labels() const {
  if (id_) return distinct_ids(id_columns(*id_));
  std::vector<std::string> numbers(size());
  for (int row = 0; row < size(); ++row) numbers[row] = std::to_string(row + 1);
  return numbers;
}

Ids Sheet::ids() const {
  if (!id_ || ids_are_row_numbers_) {
    throw InputError(fmt::format(
        "{}: no header names a column of IDs, and subjects are never matched by row order or row number. "
        "Name the column IID in a header, or set `id_column` to one of {}.",
        header_.place(), quote_some(header_.names())));
  }
  return id_columns(*id_);
}

const TextColumn* Sheet::find(std::string_view name) const {
  const auto column = columns_.find(header_.find(name).value_or(-1));
  return column == columns_.end() ? nullptr : &column->second;
}

const TextColumn* Sheet::find_sex_column() const {
  for (const auto& [index, column] : columns_) {
    if (is_named_like_sex(column.name())) return &column;
  }
  return nullptr;
}

void Sheet::require_same_subjects(const Sheet& other) const {
  constexpr std::string_view kRemedy = "Give every file of the list the same subjects, in the same order";
  const std::string file = header_.path().string();
  if (size() != other.size()) {
    throw InputError(fmt::format("{} has {} subjects, but {} has {}. {}.", other.header_.path().string(),
                                 other.size(), file, size(), kRemedy));
  }
  for (const auto& [index, theirs] : other.columns_) {
    if (unassigned_.contains(index)) continue;
    const TextColumn& ours = columns_.at(index);
    for (int row = 0; row < size(); ++row) {
      if (ours[row] == theirs[row]) continue;
      throw InputError(fmt::format("{}: found '{}' where {} has '{}'. {}.", theirs.place(row), theirs[row],
                                   file, ours[row], kRemedy));
    }
  }
}

}  // namespace episweep
