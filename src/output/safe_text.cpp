#include "output/safe_text.hpp"

#include <fmt/format.h>

namespace episweep {
namespace {

// Leaves each of the `special` characters to `spell`, and escapes what lies between them.
template <typename Spell>
std::string escape(std::string_view text, std::string_view special, Spell spell) {
  std::string escaped;
  while (true) {
    const std::size_t next = text.find_first_of(special);
    const std::string quoted = fmt::format("{:?}", text.substr(0, next));
    escaped.append(quoted, 1, quoted.size() - 2);
    if (next == std::string_view::npos) return escaped;
    escaped += spell(text[next]);
    text.remove_prefix(next + 1);
  }
}

}  // namespace

std::string printable(std::string_view text) {
  return escape(text, "\"\\", [](char mark) { return mark; });
}

std::string safe_name(std::string_view name) {
  // A spreadsheet would read a formula; names that start with the guard get one too, to stay decodable.
  const char* guard = name.find_first_of("=+-@ '") == 0 ? "'" : "";
  return fmt::format("{}{}", guard,
                     escape(name, "\",", [](char mark) { return fmt::format("\\x{:02x}", int{mark}); }));
}

std::string join_names(std::span<const std::string> names) {
  std::string joined;
  for (const std::string& name : names) {
    if (&name != names.data()) joined += ',';
    joined += safe_name(name);
  }
  return joined;
}

}  // namespace episweep
