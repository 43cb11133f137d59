#include "io/variants/variant_filter.hpp"

#include <fmt/format.h>

#include <ranges>
#include <utility>

#include "cohort/drop.hpp"
#include "config/methods.hpp"
#include "episweep/error.hpp"

namespace episweep {

VariantFilter::VariantFilter(const Config& config)
    : chromosome_set_(has_version_1_defaults(config) && config.chr_set == 0 ? kHumanAutosomeCount
                                                                            : config.chr_set),
      requires_exclude_match_(!has_version_1_defaults(config)) {
  if (!config.chr.empty()) chromosomes_.emplace(config.chr);
  if (!config.extract.empty()) extract_.emplace(config.extract);
  if (!config.exclude.empty()) exclude_.emplace(config.exclude);
  unusable_.reason = config.vcf.empty() ? "with a negative position, by which PLINK excludes them"
                                        : "with neither genotypes (GT) nor dosages (DS)";
}

bool VariantFilter::admits(std::string_view name, std::optional<std::string_view> chromosome) {
  ++asked_;
  const bool is_extracted = !extract_ || extract_->tick(name);
  const bool is_excluded = exclude_ && exclude_->tick(name);
  // A name such as X:5020 gives the chromosome where the format has none.
  if (!chromosome && name.contains(':') && !chromosomes_) chromosome = name.substr(0, name.find(':'));
  ChromosomeState* const state = chromosome ? &get_chromosome_state(*chromosome) : nullptr;
  if (state != nullptr && !state->is_listed) {
    off_chromosomes_.names.push_back(name);
  } else if (!is_extracted) {
    not_extracted_.names.push_back(name);
  } else if (is_excluded) {
    excluded_.names.push_back(name);
  } else {
    if (state != nullptr && !state->admitted_variant) state->admitted_variant = name;
    return true;
  }
  return false;
}

std::optional<Site> VariantFilter::admit_site(const RowReader& row, int chromosome_column, int id_column,
                                              int position_column) {
  const std::string_view chromosome = row.cells()[chromosome_column];
  const std::int64_t position = parse_position(row.cells()[position_column], [&] { return row.place(); });
  Site site;
  site.name = variant_name(row.cells()[id_column], chromosome, position);
  if (!admits(site.name, chromosome)) return std::nullopt;
  if (position < 0) {
    reject_unusable(site.name);
    return std::nullopt;
  }
  site.locus = locus_of(chromosome, position);
  return site;
}

VariantFilter::ChromosomeState& VariantFilter::get_chromosome_state(std::string_view chromosome) {
  if (const auto known = chromosome_states_.find(chromosome); known != chromosome_states_.end())
    return known->second;
  chromosome_set_.add_code(chromosome);
  ChromosomeState& state = chromosome_states_[std::string(chromosome)];
  state.is_listed = !chromosomes_ || chromosomes_->contains(chromosome, chromosome_set_);
  return state;
}

std::optional<std::string> VariantFilter::find_sex_linked_variant() const {
  for (const auto& [chromosome, state] : chromosome_states_) {
    if (state.admitted_variant && chromosome_set_.is_sex_chromosome(chromosome))
      return state.admitted_variant;
  }
  return std::nullopt;
}

// A late code can show that the species is not the one that earlier decisions assumed.
void VariantFilter::check_chromosome_decisions() const {
  for (const auto& [chromosome, state] : chromosome_states_) {
    if (state.is_listed == chromosomes_->contains(chromosome, chromosome_set_)) continue;
    throw InputError(fmt::format(
        "It is unclear whether `chr` lists chromosome {}. Set `chr_set` to the number of autosomes.",
        chromosome));
  }
  chromosomes_->warn_unmatched_entries(std::views::keys(chromosome_states_) | std::ranges::to<std::vector>(),
                                       chromosome_set_);
}

void VariantFilter::record(Cohort& cohort) && {
  if (chromosomes_) check_chromosome_decisions();
  if (exclude_ && requires_exclude_match_) exclude_->require_match("exclude");
  if (extract_) extract_->warn_of_unticked();
  if (exclude_) exclude_->warn_of_unticked();
  std::size_t left = asked_;
  for (const auto& [step, remedy] :
       {std::pair(&off_chromosomes_, "Name chromosomes that the genotypes have"),
        std::pair(&not_extracted_, "List variants by the names that the genotypes give them"),
        std::pair(&excluded_, "Exclude fewer"), std::pair(&unusable_, "Give a file with genotype calls")}) {
    const std::size_t before = std::exchange(left, left - step->names.size());
    record_variants(cohort, std::move(*step), before, remedy);
  }
}

}  // namespace episweep
