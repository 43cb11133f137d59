#include "io/text/row_reader.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "episweep/error.hpp"
#include "io/text/text.hpp"

namespace episweep {

RowReader::RowReader(LineReader lines, char separator, std::deque<Line> read_ahead)
    : lines_(std::move(lines)), read_ahead_(std::move(read_ahead)), splitter_(separator) {}

std::string RowReader::place() const { return episweep::place(path(), first_line_); }

void RowReader::require_cells(std::span<const std::string_view> columns) const {
  if (cells().size() == columns.size()) return;
  throw InputError(fmt::format("{}: the row has {} cells. Give it these {}: {}.", place(), cells().size(),
                               columns.size(), fmt::join(columns, " ")));
}

bool RowReader::next_line() {
  if (read_ahead_.empty()) return lines_.next(line_);
  line_ = std::move(read_ahead_.front());
  read_ahead_.pop_front();
  return true;
}

void RowReader::record_last_cell() {
  const std::string_view cell = cells()[cells().size() - 1];
  if (!line_.has_line_end) {
    unterminated_cell_ = cell;
    return;
  }
  ++terminated_row_count_;
  if (cell.size() < min_last_cell_size_ && (cell.empty() || !is_missing_value(cell)))
    min_last_cell_size_ = cell.size();
  max_last_cell_size_ = std::max(max_last_cell_size_, cell.size());
}

void RowReader::check_last_row(bool may_throw) const {
  constexpr int kMinComparedRowCount = 20;
  if (!unterminated_cell_ || terminated_row_count_ < kMinComparedRowCount) return;
  const std::string& cell = *unterminated_cell_;
  if (cell.size() >= max_last_cell_size_ || (!cell.empty() && is_missing_value(cell))) return;
  if (may_throw && cell.size() < min_last_cell_size_) {
    throw InputError(
        fmt::format("{}: the file seems truncated, as it has no final line end and its last cell is shorter "
                    "than all above it. "
                    "Copy it again, or add a line end if it is complete.",
                    place()));
  }
  spdlog::warn("{}: the file has no final line end. Check that its last cell is not truncated.", place());
}

bool RowReader::next() {
  using enum CellSplitter::Outcome;
  while (next_line()) {
    first_line_ = line_.number;
    CellSplitter::Outcome outcome = splitter_.split(line_.text);
    while (outcome == open_quote && line_.number - first_line_ < kMaxLinesPerRow && next_line()) {
      outcome = splitter_.split(line_.text);
    }
    if (outcome != row) {
      throw InputError(
          fmt::format("{}, column {}: a quote is misplaced or never closed. Quote the whole cell and double "
                      "any quote in it.",
                      place(), cells().size() + 1));
    }
    if (cells().used() == 0) continue;
    record_last_cell();
    return true;
  }
  return false;
}

}  // namespace episweep
