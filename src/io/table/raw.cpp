#include "io/table/raw.hpp"

#include <algorithm>

#include "io/text/text.hpp"

namespace episweep {
namespace {

std::string_view locus_in(std::string_view id) {
  if (id == ".") return {};
  const std::size_t colon = id.find(':');
  if (colon == std::string_view::npos) return id;
  const std::size_t end = std::min(id.find_first_not_of("0123456789", colon + 1), id.size());
  return end > colon + 1 ? id.substr(0, end) : id;
}

}  // namespace

std::optional<Site> parse_raw_heading(std::string_view heading) {
  const std::size_t mark = heading.rfind('_');
  if (mark == std::string_view::npos || mark == 0) return std::nullopt;
  const std::string_view id = heading.substr(0, mark);
  std::string_view counted = heading.substr(mark + 1);
  // A column that someone added, such as smoking_status, keeps its name.
  if (counted.empty() || counted != upper_case(counted)) return std::nullopt;

  std::string_view other = kOtherAllele;
  if (const std::size_t open = counted.find("(/"); open != std::string_view::npos && counted.ends_with(')')) {
    other = counted.substr(open + 2, counted.size() - open - 3);
    counted = counted.substr(0, open);
  }
  return Site{std::string(id), Locus{std::string(locus_in(id))}, std::string(counted), std::string(other)};
}

std::optional<std::vector<std::uint8_t>> copies_of(const Variable& column) {
  std::vector<std::uint8_t> copies_of_state;
  for (const std::string& level : column.level_names()) {
    if (level != "0" && level != "1" && level != "2") return std::nullopt;
    copies_of_state.push_back(level.front() - '0');
  }
  copies_of_state.push_back(kNoCall);
  std::vector<std::uint8_t> copies = column.unpacked();
  for (std::uint8_t& state : copies) state = copies_of_state[state];
  return copies;
}

}  // namespace episweep
