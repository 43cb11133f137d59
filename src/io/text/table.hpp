#pragma once

#include <string_view>
#include <vector>

#include "episweep/config.hpp"
#include "io/text/header.hpp"
#include "io/text/row_reader.hpp"
#include "io/text/table_layout.hpp"

namespace episweep {

// A delimited file with a header, read one row at a time. It starts at its first row.
class Table {
 public:
  // See `detect_layout` for `default_name`.
  Table(const std::filesystem::path& path, const Config& config, std::string_view default_name = {})
      : Table(LineReader(path), config, default_name) {}

  // A column without a name is either the first, with row names, or empty throughout.
  const Header& header() const { return header_; }
  bool has_row_names() const { return header_.names().front().empty() && !rows_.cells()[0].empty(); }

  // See TableLayout.
  const std::vector<std::string>& get_column_types() const { return column_types_; }
  const std::vector<std::string>& get_chromosomes() const { return chromosomes_; }

  // False at the end of the file. A row has a cell for every column.
  bool next();
  const RowReader& row() const { return rows_; }

 private:
  Table(LineReader lines, const Config& config, std::string_view default_name)
      : Table(detect_layout(lines, default_name, config.delimiter), lines, config) {}
  Table(TableLayout layout, LineReader& lines, const Config& config);

  bool refuses_truncation_;
  RowReader rows_;
  Header header_;
  std::vector<std::string> column_types_;
  std::vector<std::string> chromosomes_;
  std::vector<int> unnamed_;
};

}  // namespace episweep
