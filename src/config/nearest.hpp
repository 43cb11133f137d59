#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace episweep {

// The candidate that `word` may be a misspelling or a part of, letter case aside; the first on a tie.
std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates);

}  // namespace episweep
