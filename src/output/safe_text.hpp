#pragma once

#include <span>
#include <string>
#include <string_view>

namespace episweep {

// The text with backslash escapes for control characters and invalid UTF-8, which a terminal might obey.
std::string printable(std::string_view text);

// The name in a form that can be decoded again and that neither a spreadsheet nor a terminal acts on.
// docs/output.md gives the rules.
std::string safe_name(std::string_view name);

// Safe names hold no commas, so these can be split again.
std::string join_names(std::span<const std::string> names);

}  // namespace episweep
