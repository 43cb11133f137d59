#pragma once

#include <deque>
#include <optional>
#include <span>

#include "io/text/cell_splitter.hpp"
#include "io/text/line_reader.hpp"

namespace episweep {

// Without a limit, a quote that is never closed would draw the rest of the file into memory.
inline constexpr int kMaxLinesPerRow = 100;

// Reads the rows of a delimited file, skipping the empty ones.
class RowReader {
 public:
  // `read_ahead` holds lines already taken from `lines`, which come first.
  RowReader(LineReader lines, char separator, std::deque<Line> read_ahead = {});

  // False at the end of the file.
  bool next();
  const StringList& cells() const { return splitter_.cells(); }
  const std::filesystem::path& path() const { return lines_.path(); }
  std::int64_t line() const { return first_line_; }
  std::string place() const;
  // For formats with fixed columns: refuses a row that has not one cell for each.
  void require_cells(std::span<const std::string_view> columns) const;

  // At the end of the file: refuses a last row without a line end if its last cell is shorter than that of
  // every other row, and warns if it is shorter than some.
  // Without `may_throw` it only warns, as a job with version 1 defaults needs.
  void check_last_row(bool may_throw) const;

 private:
  bool next_line();
  void record_last_cell();

  LineReader lines_;
  std::deque<Line> read_ahead_;
  CellSplitter splitter_;
  Line line_;
  std::int64_t first_line_ = 0;
  std::int64_t terminated_row_count_ = 0;
  std::size_t min_last_cell_size_ = SIZE_MAX;  // of the terminated rows, where that cell is not missing
  std::size_t max_last_cell_size_ = 0;
  std::optional<std::string> unterminated_cell_;
};

}  // namespace episweep
