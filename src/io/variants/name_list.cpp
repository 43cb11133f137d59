#include "io/variants/name_list.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <ranges>
#include <vector>

#include "episweep/error.hpp"
#include "io/text/table_layout.hpp"
#include "io/text/text.hpp"
#include "io/text/workbook.hpp"

namespace episweep {

NameList::NameList(std::filesystem::path path) : path_(std::move(path)) {
  // Elsewhere a comma or semicolon may be part of a name, as in a VCF's rs1;rs2.
  const bool is_csv = lower_case(path_.extension().string()) == ".csv" || is_workbook(path_);
  for (RowReader rows = is_csv ? open_list(path_) : RowReader(LineReader(path_), kBlanks); rows.next();) {
    for (std::size_t i = 0; i < rows.cells().size(); ++i) {
      if (!rows.cells()[i].empty()) is_ticked_.emplace(rows.cells()[i], false);
    }
  }
}

NameList::NameList(std::span<const std::string> names) {
  for (const std::string& name : names) is_ticked_.emplace(name, false);
}

bool NameList::tick(std::string_view name) {
  const auto entry = is_ticked_.find(name);
  if (entry == is_ticked_.end()) return false;
  entry->second = true;
  return true;
}

void NameList::require_match(std::string_view key) const {
  if (is_ticked_.empty() || std::ranges::contains(is_ticked_ | std::views::values, true)) return;
  throw InputError(
      fmt::format("No name in {}, such as '{:.40}', matches a variant. Write the names as the genotypes do, "
                  "or leave out `{}`.",
                  path_.string(), is_ticked_.begin()->first, key));
}

void NameList::warn_of_unticked() const {
  std::vector<std::string> unticked;
  for (const auto& [name, is_ticked] : is_ticked_) {
    if (!is_ticked) unticked.push_back(name);
  }
  if (unticked.empty()) return;
  spdlog::warn("{} of the {} names in {} match no variant: {}", unticked.size(), is_ticked_.size(),
               path_.string(), quote_some(unticked));
}

}  // namespace episweep
