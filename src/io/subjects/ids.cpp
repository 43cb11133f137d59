#include "io/subjects/ids.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/text/string_index.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

// The family comes first if there is one.
StringList joined(const Ids& ids, char joint) {
  if (ids.families == nullptr) return ids.individuals.cells();
  StringList keys;
  std::string key;
  for (int row = 0; row < ids.size(); ++row) {
    key.assign((*ids.families)[row]).append(1, joint).append(ids.individuals[row]);
    keys.push_back(key);
  }
  return keys;
}

std::vector<std::string> as_strings(const StringList& list) {
  std::vector<std::string> strings;
  strings.reserve(list.size());
  for (std::size_t i = 0; i < list.size(); ++i) strings.emplace_back(list[i]);
  return strings;
}

// The rows of two families that use one IID.
std::optional<std::pair<int, int>> find_shared_iid(const Ids& ids) {
  if (ids.families == nullptr) return std::nullopt;
  const StringIndex index(ids.individuals.cells());
  for (const int row : index.repeats()) {
    const int first = index.find(ids.individuals[row]).value();
    if ((*ids.families)[first] != (*ids.families)[row]) return std::pair(first, row);
  }
  return std::nullopt;
}

std::vector<int> match_keys(const StringList& subjects, const StringList& other) {
  const StringIndex index(other);
  std::vector<int> rows(subjects.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = index.find(subjects[i]).value_or(kAbsent);
  return rows;
}

bool matches_anyone(const std::vector<int>& rows) {
  return std::ranges::any_of(rows, [](int row) { return row != kAbsent; });
}

// What survives a spreadsheet or retyping: the value of a number, or else the letters in one case.
std::string normalise_id(std::string_view id) {
  constexpr std::size_t kMaxExactDigitCount = 15;
  return id.size() > kMaxExactDigitCount ? lower_case(id) : canonical_value(id);
}

// Where there are no families, PLINK files repeat the IID or hold 0.
bool has_placeholder_family(const Ids& ids, int row) {
  return (*ids.families)[row] == ids.individuals[row] || (*ids.families)[row] == "0";
}

// Compares the subjects and the rows that are both still unmatched.
void resolve_near_matches(const Ids& subjects, const Ids& other, std::vector<int>& rows) {
  if (!std::ranges::contains(rows, kAbsent)) return;
  std::vector<bool> is_matched(other.size());
  for (const int row : rows) {
    if (row != kAbsent) is_matched[row] = true;
  }
  std::unordered_map<std::string, int> unmatched_rows;
  for (int row = 0; row < other.size(); ++row) {
    if (!is_matched[row]) unmatched_rows.try_emplace(normalise_id(other.individuals[row]), row);
  }
  if (unmatched_rows.empty()) return;
  const StringIndex subject_index(subjects.individuals.cells());
  const bool has_families = subjects.families != nullptr && other.families != nullptr;
  const bool needs_families = has_families && (find_shared_iid(subjects) || find_shared_iid(other));
  for (int subject = 0; subject < subjects.size(); ++subject) {
    if (rows[subject] != kAbsent) continue;
    const auto match = unmatched_rows.find(normalise_id(subjects.individuals[subject]));
    if (match == unmatched_rows.end()) continue;
    const int row = match->second;
    const std::string file = subjects.individuals.path().string();
    if (needs_families && normalise_id((*subjects.families)[subject]) != normalise_id((*other.families)[row]))
      continue;
    if (subjects.individuals[subject] != other.individuals[row]) {
      if (subject_index.find(other.individuals[row])) continue;  // both spellings are subjects
      throw InputError(fmt::format(
          "{}: the ID '{}' differs from '{}' in {} only in leading zeros, number format or letter case. "
          "Spell the "
          "IDs alike; in a spreadsheet, format their column as text.",
          other.individuals.place(row), other.individuals[row], subjects.individuals[subject], file));
    }
    if (!has_families) continue;  // the other subjects matched as FID_IID
    if (!has_placeholder_family(subjects, subject) && !has_placeholder_family(other, row)) {
      throw InputError(fmt::format("{}: the FID is '{}', but {} has '{}' for this IID. Correct one of them.",
                                   other.families->place(row), (*other.families)[row], file,
                                   (*subjects.families)[subject]));
    }
    rows[subject] = row;
  }
}

}  // namespace

bool require_distinct(const Ids& ids) {
  const TextColumn& column = ids.individuals;
  for (int row = 0; row < ids.size(); ++row) {
    if (column[row].empty())
      throw InputError(fmt::format("{}: the ID is empty. Give every subject one.", column.place(row)));
  }
  if (StringIndex(column.cells()).repeats().empty()) return false;
  const StringList keys = find_shared_iid(ids) ? joined(ids, ' ') : column.cells();
  const StringIndex index(keys);
  if (index.repeats().empty()) return true;
  const int row = index.repeats().front();
  throw InputError(
      fmt::format("{}: the ID '{}' is also on line {}. Keep one row per subject, each with its own ID.",
                  column.place(row), keys[row], column.line(index.find(keys[row]).value())));
}

std::vector<std::string> distinct_ids(const Ids& ids) {
  if (require_distinct(ids)) return as_strings(joined(ids, ' '));
  return as_strings(ids.individuals.cells());
}

static std::vector<int> match_exact_ids(const Ids& subjects, const Ids& other) {
  if (subjects.families != nullptr && other.families != nullptr) {
    std::vector<int> rows = match_keys(joined(subjects, ' '), joined(other, ' '));
    if (matches_anyone(rows) || find_shared_iid(subjects) || find_shared_iid(other)) return rows;
    spdlog::info("No FID and IID of {} match together; trying the IID alone",
                 other.individuals.path().string());
  }
  std::vector<int> rows = match_keys(subjects.individuals.cells(), other.individuals.cells());
  if (!matches_anyone(rows)) return match_keys(joined(subjects, '_'), joined(other, '_'));
  for (const Ids* side : {&subjects, &other}) {
    const auto shared = find_shared_iid(*side);
    if (!shared) continue;
    throw InputError(fmt::format(
        "{}: the IID '{}' is also on line {}, in another family, and {} has no FID to tell them apart. Give "
        "both files an FID, or every subject its own IID.",
        side->individuals.place(shared->second), side->individuals[shared->second],
        side->individuals.line(shared->first),
        (side == &other ? subjects : other).individuals.path().string()));
  }
  return rows;
}

std::vector<int> match_ids(const Ids& subjects, const Ids& other, const Config& config) {
  std::vector<int> rows = match_exact_ids(subjects, other);
  if (!has_version_1_defaults(config)) resolve_near_matches(subjects, other, rows);
  return rows;
}

void warn_of_unmatched(const Ids& list, const std::vector<int>& rows) {
  const StringList keys = joined(list, ' ');
  const StringIndex index(keys);
  std::vector<bool> is_settled(keys.size());
  for (const int row : index.repeats()) is_settled[row] = true;
  for (const int row : rows) {
    if (row != kAbsent) is_settled[row] = true;
  }
  const auto first_unmatched = std::ranges::find(is_settled, false);
  if (first_unmatched == is_settled.end()) return;
  // Logs get shared, so this gives a line number and no ID.
  spdlog::warn("{} of the {} IDs in {} match no subject; the first is on line {}",
               std::ranges::count(is_settled, false), keys.size() - index.repeats().size(),
               list.individuals.path().string(), list.individuals.line(first_unmatched - is_settled.begin()));
}

std::string describe_no_overlap(const Ids& subjects, const Ids& other) {
  return fmt::format("{} has none of the subjects of {}. Its IDs are {}, and theirs are {}",
                     other.individuals.path().string(), subjects.individuals.path().string(),
                     quote_some(as_strings(joined(other, ' '))),
                     quote_some(as_strings(joined(subjects, ' '))));
}

}  // namespace episweep
