#include "io/plink/fam.hpp"

#include <fmt/format.h>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/subjects/roles.hpp"
#include "io/text/row_reader.hpp"
#include "io/text/text.hpp"

namespace episweep {

namespace {

// A blank inside every ID also adds a column. It shifts the IID under PAT and the mother's 0 under SEX.
bool has_further_columns(const StringList& cells) {
  constexpr int kFamFather = 2;
  if (cells.size() <= kFamColumns.size()) return false;
  const std::string_view sex = cells[kFamSex];
  return sex == "1" || sex == "2" || is_missing_value(sex) || (sex == "0" && cells[kFamFather] == "0");
}

}  // namespace

Sheet make_fam_sheet(const std::filesystem::path& path, const Config& config) {
  return {Header({kFamColumns.begin(), kFamColumns.end()}, path, 1), config};
}

Sheet read_fam(const std::filesystem::path& path, const Config& config) {
  RowReader rows(LineReader(path), kBlanks);
  Sheet fam = make_fam_sheet(path, config);
  std::size_t column_count = 0;
  while (rows.next()) {
    const StringList& cells = rows.cells();
    if (column_count == 0) column_count = cells.size();
    if (cells.size() != column_count) {
      throw InputError(
          fmt::format("{}: the row has {} cells, but the first row has {}. Give every row the columns {}.",
                      rows.place(), cells.size(), column_count, fmt::join(kFamColumns, " ")));
    }
    if (!has_further_columns(cells)) rows.require_cells(kFamColumns);
    fam.add_row(cells, rows.line());
  }
  rows.check_last_row(!has_version_1_defaults(config));
  if (fam.size() == 0)
    throw InputError(fmt::format("{} is empty. Give it a line per subject.", path.string()));
  return fam;
}

}  // namespace episweep
