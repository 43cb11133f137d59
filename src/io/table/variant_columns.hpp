#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cohort/variable.hpp"
#include "io/subjects/sheet.hpp"
#include "io/table/packed_column.hpp"
#include "io/variants/call_dictionary.hpp"

namespace episweep {

// Gathers a table's variants row by row, in about two bits per cell.
class VariantColumns {
 public:
  VariantColumns(std::span<const int> indices, const Config& config);

  void read(const StringList& cells);
  // Hands over each column's index and its variable over the given rows, and frees the column.
  void finish(const Sheet& sheet, std::span<const int> rows, const std::function<void(int, Variable)>& take);

 private:
  struct Column {
    int index = 0;
    PackedColumn calls;
  };

  bool has_minus_one_beside_two() const;

  bool infers_no_call_codes_;
  CallDictionary dictionary_;
  std::vector<Column> columns_;
};

}  // namespace episweep
