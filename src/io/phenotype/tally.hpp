#pragma once

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "io/text/text_column.hpp"

namespace episweep {

// A decoded column has a number per row, or this.
inline constexpr double kNoValue = NAN;

// The distinct values of a column, by their canonical spelling. Missing ones are left out.
class Tally {
 public:
  // The limit on a covariate's categories. A measurement may have a value per subject.
  static constexpr std::size_t kMaxValues = 1000;

  // Stops at the first value beyond kMaxValues.
  explicit Tally(const TextColumn& column);

  const TextColumn& column() const { return column_; }
  std::size_t size() const { return entries_.size(); }
  bool contains(std::string_view value) const { return entries_.contains(value); }
  std::vector<std::string> values() const;
  // As the file first writes it.
  std::string spelling(std::string_view value) const;
  // For messages: the first few spellings, and the first row of the rarest value.
  std::string quoted() const;
  int rarest_row() const;

  // Misspelt numbers, such as (1.5) and 45 kg, count as numbers. A few bands, such as 20-29, do not.
  bool is_meant_as_numbers() const;
  // Whether the values are 0 and 2, with or without 1.
  bool has_plink_zero() const;
  // Beside PLINK's 1 and 2, takes 0 for missing and logs that.
  void drop_plink_zero();
  // Each row's index into `values()`, or kNoValue.
  std::vector<double> indices() const;

 private:
  struct Entry {
    int count = 0;
    int first_row = 0;
  };

  const TextColumn& column_;
  std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace episweep
