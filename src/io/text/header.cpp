#include "io/text/header.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "episweep/error.hpp"
#include "io/text/text.hpp"

namespace episweep {

Header::Header(std::vector<std::string> names, std::filesystem::path path, std::int64_t line)
    : names_(std::move(names)), path_(std::move(path)), line_(line) {
  for (int column = 0; column < std::ssize(names_); ++column) {
    if (!names_[column].empty()) by_name_.push_back(column);
  }
  std::ranges::stable_sort(by_name_, {}, [&](int column) {
    return std::pair(lower_case(names_[column]), std::string_view(names_[column]));
  });
}

void Header::require_distinct(const std::function<bool(int)>& may_repeat) const {
  const auto repeat = std::ranges::adjacent_find(by_name_, [&](int first, int second) {
    return names_[first] == names_[second] && !(may_repeat && may_repeat(first));
  });
  if (repeat != by_name_.end()) refuse_repeat(repeat[0], repeat[1]);
}

void Header::refuse_repeat(int first, int second) const {
  throw InputError(fmt::format("{}: columns {} and {} are both named '{}'. Give each column its own name.",
                               place(), first + 1, second + 1, names_[first]));
}

std::string Header::place() const { return episweep::place(path_, line_); }

std::optional<int> Header::find(std::string_view name) const {
  const auto matches = std::ranges::equal_range(by_name_, lower_case(name), {},
                                                [&](int column) { return lower_case(names_[column]); });
  if (matches.size() == 1) return matches.front();
  const auto exact = std::ranges::equal_range(matches, name, {},
                                              [&](int column) { return std::string_view(names_[column]); });
  if (exact.size() > 1) refuse_repeat(exact[0], exact[1]);
  if (!exact.empty()) return exact.front();
  if (matches.empty()) return std::nullopt;
  throw InputError(fmt::format("{}: '{}' could be column '{}' or '{}'. Write it as the header does.", place(),
                               name, names_[matches[0]], names_[matches[1]]));
}

}  // namespace episweep
