#include "io/subjects/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cohort/drop.hpp"
#include "cohort/subset.hpp"
#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/text/table_layout.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

// A row starts with FID and IID, or is an IID alone. A header may put them elsewhere.
Sheet read_list(const std::filesystem::path& path) {
  RowReader rows = open_list(path);
  bool has_row = rows.next();
  std::vector<std::string> names;
  for (std::size_t i = 0; has_row && i < rows.cells().used(); ++i) names.emplace_back(rows.cells()[i]);
  const auto iid = std::ranges::find_if(names, is_iid_heading);
  const bool has_header = iid != names.end();
  if (has_header) {
    names.erase(iid + 1, names.end());
    has_row = rows.next();
  } else if (names.size() > 1) {
    names = {"FID", "IID"};
  } else {
    names = {"IID"};
  }

  Sheet list(Header(names, path, rows.line()), {});
  for (; has_row; has_row = rows.next()) {
    // Beside lone IIDs, a longer row would be read by its FID.
    if (rows.cells().used() < names.size() || (names.size() == 1 && rows.cells().used() > 1 && !has_header)) {
      throw InputError(fmt::format("{}: the row has {} cells. Give every row the columns {}.", rows.place(),
                                   rows.cells().used(), fmt::join(names, " ")));
    }
    list.add_row(rows.cells(), rows.line());
  }
  return list;
}

// Each subject's row in the list, or kAbsent.
std::vector<int> find_listed(const Sheet& genotyped, const std::filesystem::path& path, const Config& config,
                             bool needs_someone) {
  const Sheet list = read_list(path);
  if (needs_someone && list.size() == 0) {
    throw InputError(
        fmt::format("{} is empty. List a subject per line, or leave out `keep`.", path.string()));
  }
  std::vector<int> rows = match_ids(genotyped.ids(), list.ids(), config);
  if (list.size() > 0 && std::ranges::count(rows, kAbsent) == genotyped.size() &&
      (needs_someone || !has_version_1_defaults(config))) {
    throw InputError(fmt::format("{}. List a subject per line, as IID or as FID IID, or leave out `{}`.",
                                 describe_no_overlap(genotyped.ids(), list.ids()),
                                 needs_someone ? "keep" : "remove"));
  }
  warn_of_unmatched(list.ids(), rows);
  return rows;
}

}  // namespace

Selection::Selection(const Sheet& genotyped, const Config& config, Cohort& cohort)
    : cohort_(cohort), subjects_(genotyped.size()) {
  std::ranges::iota(subjects_, 0);
  cohort.ids = genotyped.labels();
  if (!config.keep.empty()) {
    const std::vector<int> rows = find_listed(genotyped, config.keep, config, true);
    drop("not listed in `keep`", "Check the IDs", [&](int subject) { return rows[subject] == kAbsent; });
  }
  if (!config.remove.empty()) {
    const std::vector<int> rows = find_listed(genotyped, config.remove, config, false);
    drop("listed in `remove`", "Remove fewer", [&](int subject) { return rows[subject] != kAbsent; });
  }
}

void Selection::drop(std::string reason, std::string_view remedy, const std::function<bool(int)>& unwanted) {
  keep_only(subjects_, drop_ids(cohort_, std::move(reason), remedy,
                                [&](int position) { return unwanted(subjects_[position]); }));
}

void Selection::rename(const std::function<std::string(int)>& id_of) {
  std::ranges::transform(subjects_, cohort_.ids.begin(), id_of);
}

}  // namespace episweep
