#include "io/text/table.hpp"

#include <fmt/format.h>

#include "config/methods.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

Header read_header(RowReader& rows, bool lacks_first_cell) {
  rows.next();
  std::vector<std::string> names(lacks_first_cell ? 1 : 0);
  for (std::size_t i = 0, used = rows.cells().used(); i < used; ++i) names.emplace_back(rows.cells()[i]);
  return {std::move(names), rows.path(), rows.line()};
}

}  // namespace

Table::Table(TableLayout layout, LineReader& lines, const Config& config)
    : refuses_truncation_(!has_version_1_defaults(config)),
      rows_(std::move(lines), layout.separator, std::move(layout.lines)),
      header_(read_header(rows_, layout.header_lacks_first_cell)),
      column_types_(std::move(layout.column_types)),
      chromosomes_(std::move(layout.chromosomes)) {
  for (int column = 1; column < std::ssize(header_.names()); ++column) {
    if (header_.names()[column].empty()) unnamed_.push_back(column);
  }
  if (!next()) {
    throw InputError(
        fmt::format("{} has a header but no subjects. Add a row for each.", rows_.path().string()));
  }
}

bool Table::next() {
  if (!rows_.next()) {
    rows_.check_last_row(refuses_truncation_);
    return false;
  }
  const StringList& cells = rows_.cells();
  const std::size_t columns = header_.names().size();
  if (cells.size() < columns || cells.used() > columns) {
    throw InputError(fmt::format(
        "{}: the table has {} columns, but this row has {}. Give each row one cell per column, with NA for a "
        "missing value.",
        rows_.place(), columns, cells.size() < columns ? cells.size() : cells.used()));
  }
  for (const int column : unnamed_) {
    if (cells[column].empty()) continue;
    throw InputError(fmt::format("{}, column {}: '{}' is in a column without a name. Name it in the header.",
                                 rows_.place(), column + 1, cells[column]));
  }
  return true;
}

}  // namespace episweep
