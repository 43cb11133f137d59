#include "io/text/text_column.hpp"

#include <fmt/format.h>

#include "io/text/text.hpp"

namespace episweep {

std::string RowPlaces::place(int row, std::string_view column) const {
  return fmt::format("{}, column '{}'", episweep::place(path, lines[row]), column);
}

std::string TextColumn::place() const { return fmt::format("{}, column '{}'", path().string(), name_); }

}  // namespace episweep
