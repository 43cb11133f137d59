#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "report/page/markup.hpp"
#include "report/page/numbers.hpp"

namespace episweep::report {

inline constexpr std::size_t kLongestName = 60;
inline constexpr std::size_t kLongestList = 12;

// At most `most` characters. The middle goes, because names often differ only at one end.
std::string shortened(std::string_view text, std::size_t most = kLongestName);

// A name from the user's files, set apart from the words around it.
Markup name(std::string_view text);

// "a, b and c", or "a, b and 7 more". `last` stands between the last two.
template <typename List>
Markup names(const List& list, std::string_view last = " and ") {
  const std::size_t shown = std::min<std::size_t>(list.size(), kLongestList);
  Markup joined;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) joined += i + 1 == list.size() ? last : ", ";
    joined += name(list[i]);
  }
  if (shown < list.size()) joined += markup(" and {} more", grouped(list.size() - shown));
  return joined;
}

}  // namespace episweep::report
