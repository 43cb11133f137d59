#include "io/variants/chromosomes.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>

#include "io/text/text.hpp"

namespace episweep {
namespace {

constexpr auto kNamedChromosomes = std::to_array<std::string_view>({"x", "y", "xy", "mt"});

std::string remove_chr_prefix(std::string_view chromosome) {
  std::string code = lower_case(chromosome);
  if (code.starts_with("chr")) code.erase(0, 3);
  return code == "m" ? "mt" : code;
}

bool matches_entry(std::string_view entry, std::string_view chromosome, const ChromosomeSet& set) {
  const std::string code = set.normalise(chromosome);
  if (set.normalise(entry) == code) return true;
  const std::size_t dash = entry.find('-');
  if (dash == std::string_view::npos) return false;
  const auto first = parse_number(set.normalise(entry.substr(0, dash)));
  const auto last = parse_number(set.normalise(entry.substr(dash + 1)));
  const auto number = parse_number(code);
  return first && last && number && *first <= *number && *number <= *last;
}

}  // namespace

void ChromosomeSet::add_code(std::string_view chromosome) {
  constexpr double kMaxChromosomeNumber = 95;  // PLINK's limit; larger numbers name contigs
  const std::string code = remove_chr_prefix(chromosome);
  has_letter_x_ = has_letter_x_ || code == "x";
  if (const double number = parse_number(code).value_or(0); number <= kMaxChromosomeNumber)
    max_number_ = std::max(max_number_, number);
}

std::string ChromosomeSet::normalise(std::string_view chromosome) const {
  std::string code = remove_chr_prefix(chromosome);
  const auto named = std::ranges::find(kNamedChromosomes, code);
  const bool is_human =
      max_number_ <= kHumanAutosomeCount + (has_letter_x_ ? 0 : std::ssize(kNamedChromosomes));
  if (named == kNamedChromosomes.end() || (autosome_count_ == 0 && !is_human)) return code;
  return std::to_string((autosome_count_ > 0 ? autosome_count_ : kHumanAutosomeCount) + 1 +
                        (named - kNamedChromosomes.begin()));
}

bool ChromosomeSet::is_sex_chromosome(std::string_view chromosome) const {
  const std::string code = normalise(chromosome);
  return code == normalise("x") || code == normalise("y");
}

bool Chromosomes::contains(std::string_view chromosome, const ChromosomeSet& set) const {
  return std::ranges::any_of(names_,
                             [&](const std::string& entry) { return matches_entry(entry, chromosome, set); });
}

void Chromosomes::warn_unmatched_entries(std::span<const std::string> chromosomes,
                                         const ChromosomeSet& set) const {
  std::vector<std::string> unmatched = names_;
  std::erase_if(unmatched, [&](const std::string& entry) {
    return std::ranges::any_of(chromosomes,
                               [&](const std::string& code) { return matches_entry(entry, code, set); });
  });
  if (unmatched.empty()) return;
  spdlog::warn("{} of the {} entries in `chr` match no variant: {}", unmatched.size(), names_.size(),
               quote_some(unmatched));
}

}  // namespace episweep
