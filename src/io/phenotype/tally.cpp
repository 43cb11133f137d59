#include "io/phenotype/tally.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cctype>

#include "io/text/text.hpp"

namespace episweep {

Tally::Tally(const TextColumn& column) : column_(column) {
  for (int row = 0; row < column.size() && size() <= kMaxValues; ++row) {
    if (is_missing_value(column[row])) continue;
    ++entries_.try_emplace(canonical_value(column[row]), Entry{.first_row = row}).first->second.count;
  }
}

std::vector<std::string> Tally::values() const {
  std::vector<std::string> values;
  values.reserve(size());
  for (const auto& [value, entry] : entries_) values.push_back(value);
  return values;
}

std::string Tally::spelling(std::string_view value) const {
  return std::string(column_[entries_.find(value)->second.first_row]);
}

std::string Tally::quoted() const {
  std::vector<std::string> spellings = values();
  for (std::string& value : spellings) value = spelling(value);
  return quote_some(spellings);
}

int Tally::rarest_row() const {
  return std::ranges::min_element(entries_, {}, [](const auto& entry) { return entry.second.count; })
      ->second.first_row;
}

bool Tally::is_meant_as_numbers() const {
  constexpr std::size_t kMostBands = 10;
  int lead = 0;
  bool has_number = false;
  for (const auto& [value, entry] : entries_) {
    const bool is_numeral = std::isalpha(static_cast<unsigned char>(value.front())) == 0 &&
                            value.find_first_of("0123456789") != std::string::npos;
    lead += is_numeral ? entry.count : -entry.count;
    has_number = has_number || parse_number(value);
  }
  return lead >= 0 && (has_number || size() > kMostBands);
}

bool Tally::has_plink_zero() const {
  return contains("0") && contains("2") && size() <= (contains("1") ? 3 : 2);
}

void Tally::drop_plink_zero() {
  if (!has_plink_zero()) return;
  spdlog::warn("{}: taking the {} zeros for missing, as in PLINK's coding of controls and cases as 1 and 2",
               column_.place(), entries_.at("0").count);
  entries_.erase("0");
}

std::vector<double> Tally::indices() const {
  const std::vector<std::string> sorted = values();
  std::vector<double> indices(column_.size(), kNoValue);
  for (int row = 0; row < column_.size(); ++row) {
    const auto match = std::ranges::equal_range(sorted, canonical_value(column_[row]));
    if (!match.empty()) indices[row] = match.begin() - sorted.begin();
  }
  return indices;
}

}  // namespace episweep
