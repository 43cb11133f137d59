#include "cohort/frequency.hpp"

#include <algorithm>
#include <map>

namespace episweep {

std::optional<std::array<std::string_view, 2>> alleles_of(std::string_view level) {
  if (level == "0") return {{"0", "0"}};
  if (level == "1") return {{"0", "1"}};
  if (level == "2") return {{"1", "1"}};
  const std::size_t slash = level.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  return {{level.substr(0, slash), level.substr(slash + 1)}};
}

int copies_in(std::string_view level, std::string_view allele) {
  return static_cast<int>(std::ranges::count(alleles_of(level).value(), allele));
}

std::optional<double> minor_allele_frequency(const Variable& variant) {
  std::map<std::string_view, int> copies;
  for (int level = 0; level < variant.levels(); ++level) {
    const auto alleles = alleles_of(variant.level_names()[level]);
    if (!alleles) return std::nullopt;
    for (const std::string_view allele : *alleles) copies[allele] += variant.count(level);
  }
  int major = 0;
  for (const auto& [allele, count] : copies) major = std::max(major, count);
  const double all = 2.0 * (variant.subjects() - variant.missing());
  return (all - major) / all;
}

}  // namespace episweep
