#pragma once

#include <csv.h>

#include <string_view>

#include "cohort/string_list.hpp"

namespace episweep {

// As a separator, a space stands for any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

// Splits lines into cells, without their quotes and padding.
class CellSplitter {
 public:
  enum class Outcome { row, open_quote, stray_quote };

  explicit CellSplitter(char separator);
  CellSplitter(const CellSplitter&) = delete;
  CellSplitter& operator=(const CellSplitter&) = delete;
  ~CellSplitter();

  // After `open_quote`, the next line continues the row. After `stray_quote`, the splitter is spent.
  Outcome split(std::string_view line);
  const StringList& cells() const { return cells_; }

 private:
  void add_cell(const char* text, std::size_t size);

  csv_parser parser_{};
  char separator_;
  StringList cells_;
  bool row_ended_ = true;
};

}  // namespace episweep
