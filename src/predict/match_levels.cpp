#include "predict/match_levels.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "cohort/frequency.hpp"
#include "cohort/missing_policy.hpp"
#include "episweep/error.hpp"
#include "io/text/text.hpp"
#include "io/variants/site.hpp"

namespace episweep {
namespace {

// Chance moves an allele's frequency this far in under 1 in 10,000 cohorts of this size.
constexpr double kLargestFrequencyShift = 0.3;
constexpr int kFewestToCompare = 30;
// A smaller shift counts if it is this significant and ends nearer to the frequency of the other allele.
constexpr double kMaxShiftZScore = 3;
// Populations differ by this much, however significant that is in large cohorts.
constexpr double kMaxPopulationShift = 0.15;

using Alleles = std::set<std::string_view>;

// None unless every level is a pair of alleles.
std::optional<Alleles> alleles_among(const std::vector<std::string>& levels) {
  Alleles all;
  for (const std::string& level : levels) {
    if (level == kMissingLevel) continue;
    const auto pair = alleles_of(level);
    if (!pair) return std::nullopt;
    all.insert(pair->begin(), pair->end());
  }
  return all;
}

template <typename Predicate>
int find_level(const StoredVariant& stored, Predicate is_same) {
  const auto found = std::ranges::find_if(stored.genotypes, is_same);
  return found == stored.genotypes.end() ? kNoLevel : static_cast<int>(found - stored.genotypes.begin());
}

[[noreturn]] void refuse(const StoredVariant& stored, const Variable& variable, std::string_view remedy) {
  throw InputError(
      fmt::format("'{}' has the levels {} here, which cannot be matched with the model's {}. {}.",
                  stored.name, quote_some(variable.level_names()), quote_some(stored.genotypes), remedy));
}

// Only the frequency can show that numbers count the other allele, or that an A/T or C/G site changed strand.
void check_orientation(const StoredVariant& stored, const Variable& variable, std::string_view allele) {
  const auto frequency = [&](const std::vector<std::string>& levels, auto count_of) {
    double copies = 0;
    double subjects = 0;
    for (int level = 0; level < std::ssize(levels); ++level) {
      if (levels[level] == kMissingLevel) continue;
      copies += count_of(level) * copies_in(levels[level], allele);
      subjects += count_of(level);
    }
    return copies / (2 * subjects);
  };
  const double before = frequency(stored.genotypes, [&](int level) { return stored.subjects[level]; });
  const double now = frequency(variable.level_names(), [&](int level) { return variable.count(level); });
  const int typed_count = variable.subjects() - variable.missing();
  const double stored_count = std::ranges::fold_left(stored.subjects, 0, std::plus{});
  const double standard_error = std::sqrt(before * (1 - before) * (0.5 / stored_count + 0.5 / typed_count));
  const double shift = std::abs(now - before);
  const bool fits_other_allele = std::abs(now - (1 - before)) < shift &&
                                 shift > std::max(kMaxShiftZScore * standard_error, kMaxPopulationShift);
  if (typed_count >= kFewestToCompare && (fits_other_allele || shift > kLargestFrequencyShift)) {
    throw InputError(
        fmt::format("'{}' seems to be coded the other way round: allele {} has frequency {:.2f} here and had "
                    "{:.2f} in the "
                    "search. Count the same allele on the same strand in both cohorts.",
                    stored.name, allele, now, before));
  }
  spdlog::warn(
      "The genotypes of '{}' do not show which allele is which; taking them as coded (frequency {:.2f}, and "
      "{:.2f} in the search)",
      stored.name, now, before);
}

// The allele whose copies mean the same in both cohorts.
std::string_view shared_allele(const StoredVariant& stored, const Variable& variable, const Alleles& before,
                               const Alleles& now) {
  Alleles named = before;
  named.insert_range(now);
  const bool has_unnamed = named.erase(kOtherAllele) > 0;
  if (named.size() > 2 || now.size() > 2) {
    refuse(stored, variable,
           "Give both cohorts the same alleles, on one strand, and list codes for no call in "
           "`missing_genotypes`");
  }
  const auto shared = std::ranges::find_if(
      named, [&](std::string_view allele) { return before.contains(allele) && now.contains(allele); });
  if (has_unnamed && shared == named.end()) {
    refuse(stored, variable, "Name both alleles: use `bfile`, `vcf`, or PLINK's `--recode A include-alt`");
  }
  const std::string_view allele = shared == named.end() ? *before.begin() : *shared;
  // A table's reader tells A from a only by a heterozygote.
  if (named.size() == 2 && now.size() == 1 && upper_case(*named.begin()) == upper_case(*named.rbegin())) {
    refuse(stored, variable, "Name the alleles with different letters, or include a heterozygote");
  }
  if (parse_number(allele) || named == Alleles{"A", "T"} || named == Alleles{"C", "G"}) {
    check_orientation(stored, variable, allele);
  }
  return allele;
}

std::vector<int> match_by_name(const StoredVariant& stored, const Variable& variable) {
  std::vector<int> levels;
  for (const std::string& name : variable.level_names()) {
    levels.push_back(
        find_level(stored, [&](const std::string& each) { return upper_case(each) == upper_case(name); }));
  }
  const auto unknown = std::ranges::count(levels, kNoLevel);
  if (unknown > 0 && (!stored.is_factor || unknown == variable.levels())) {
    refuse(stored, variable, "Code it as in the search, and list codes for no call in `missing_genotypes`");
  }
  return levels;
}

std::vector<int> match_typed_levels(const StoredVariant& stored, const Variable& variable) {
  const std::optional<Alleles> before = alleles_among(stored.genotypes);
  const std::optional<Alleles> now = alleles_among(variable.level_names());
  if (stored.is_factor || !before || !now || before->size() != 2 || now->empty()) {
    return match_by_name(stored, variable);
  }
  const std::string_view allele = shared_allele(stored, variable, *before, *now);
  std::vector<int> levels;
  for (const std::string& name : variable.level_names()) {
    levels.push_back(find_level(stored, [&](const std::string& each) {
      return each != kMissingLevel && copies_in(each, allele) == copies_in(name, allele);
    }));
  }
  return levels;
}

}  // namespace

std::vector<int> match_levels(const StoredVariant& stored, const Variable& variable, MissingPolicy policy) {
  std::vector<int> levels = match_typed_levels(stored, variable);
  for (int level = 0; level < variable.levels(); ++level) {
    if (levels[level] != kNoLevel) continue;
    spdlog::warn("{} subjects get no risk group, because the search never saw {} at '{}'",
                 variable.count(level), variable.level_names()[level], stored.name);
  }
  // Only `category` stores a level for missing calls.
  levels.push_back(policy == MissingPolicy::mode
                       ? stored.commonest
                       : find_level(stored, [](const std::string& each) { return each == kMissingLevel; }));
  return levels;
}

}  // namespace episweep
