#include "io/phenotype/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "episweep/error.hpp"
#include "io/phenotype/missing_codes.hpp"
#include "io/phenotype/tally.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

bool could_separate_thousands(std::string_view number, char mark) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t digits = number.find(mark);
  return digits >= 1 && digits <= 3 && number.size() == digits + 4 && number.front() != '0';
}

[[noreturn]] void refuse_unclear_number(const TextColumn& column, int row, int other) {
  throw InputError(fmt::format(
      "{}: '{}' is unclear beside '{}' on line {}. Write the column without thousands separators, and with a "
      "decimal point in every number if any has a fraction.",
      column.place(row), column[row], column[other], column.line(other)));
}

// 1,250 is unclear beside 980 or 1.5, unless a number such as 1,5 shows that commas are decimal. Where every
// number has such a comma, the two readings differ only in their unit.
void require_clear_commas(const TextColumn& column, const std::vector<double>& values) {
  std::optional<int> with_comma;
  std::optional<int> with_point;
  std::optional<int> without_comma;
  bool has_decimal_comma = false;
  for (int row = column.size() - 1; row >= 0; --row) {
    if (std::isnan(values[row]) || values[row] == 0) continue;
    const bool has_comma = column[row].contains(',');
    (has_comma ? with_comma : without_comma) = row;
    if (column[row].contains('.')) with_point = row;
    has_decimal_comma = has_decimal_comma || (has_comma && !could_separate_thousands(column[row], ','));
  }
  const std::optional<int> other = has_decimal_comma ? with_point : without_comma;
  if (with_comma && other) refuse_unclear_number(column, *with_comma, *other);
}

// Much of Europe writes 1.250 beside 980. A point is decimal if any other number shows that, or if no whole
// number comes near the thousands.
void require_clear_points(const TextColumn& column, const std::vector<double>& values) {
  std::optional<int> with_point;
  std::optional<int> hundreds;
  for (int row = column.size() - 1; row >= 0; --row) {
    if (std::isnan(values[row])) continue;
    if (could_separate_thousands(column[row], '.')) {
      with_point = row;
    } else if (column[row].contains('.') || std::abs(values[row]) >= 1000) {
      return;
    } else if (std::abs(values[row]) >= 100) {
      hundreds = row;
    }
  }
  if (with_point && hundreds) refuse_unclear_number(column, *with_point, *hundreds);
}

}  // namespace

std::vector<double> decode_numbers(const TextColumn& column, const Config& config, std::string_view remedy) {
  std::vector<double> values(column.size(), kNoValue);

  for (int row = 0; row < column.size(); ++row) {
    if (const std::optional<double> number = parse_number(column[row])) {
      values[row] = *number;
    } else if (!is_missing_token(column[row])) {
      throw InputError(
          fmt::format("{}: '{:.40}' is not a number. {}.", column.place(row), column[row], remedy));
    }
  }
  replace_missing_codes(column, config, values);
  require_clear_commas(column, values);
  require_clear_points(column, values);
  return values;
}

}  // namespace episweep
