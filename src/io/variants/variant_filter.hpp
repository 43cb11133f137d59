#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"
#include "io/text/row_reader.hpp"
#include "io/variants/chromosomes.hpp"
#include "io/variants/name_list.hpp"
#include "io/variants/site.hpp"

namespace episweep {

// The filters that need no genotypes, so that readers can pass over what they drop.
class VariantFilter {
 public:
  explicit VariantFilter(const Config& config);
  explicit VariantFilter(NameList wanted) : extract_(std::move(wanted)) {}

  // Whether decisions depend on the chromosome codes of the whole input. A reader that can list those
  // beforehand should then pass each to `declare_chromosome`.
  bool has_chromosome_list() const { return chromosomes_.has_value(); }

  void declare_chromosome(std::string_view chromosome) { chromosome_set_.add_code(chromosome); }

  bool has_name_list() const { return extract_.has_value(); }

  // To be asked once per variant, in input order. Most tables have no chromosomes.
  bool admits(std::string_view name, std::optional<std::string_view> chromosome);
  // The same for a row with these three cells. The site has no alleles yet. PLINK excludes a variant by a
  // negative position.
  std::optional<Site> admit_site(const RowReader& row, int chromosome_column, int id_column,
                                 int position_column);
  // Takes back an admitted variant that its file gives no usable calls for.
  void reject_unusable(std::string_view name) { unusable_.names.push_back(name); }

  // An admitted variant on X or Y, once all have been asked for.
  std::optional<std::string> find_sex_linked_variant() const;
  void record(Cohort& cohort) &&;

 private:
  struct ChromosomeState {
    bool is_listed = true;
    std::optional<std::string> admitted_variant;  // the first
  };

  ChromosomeState& get_chromosome_state(std::string_view chromosome);
  void check_chromosome_decisions() const;

  ChromosomeSet chromosome_set_{0};
  std::map<std::string, ChromosomeState, std::less<>> chromosome_states_;
  bool requires_exclude_match_ = false;
  std::optional<Chromosomes> chromosomes_;
  std::optional<NameList> extract_;
  std::optional<NameList> exclude_;
  std::size_t asked_ = 0;
  Dropped off_chromosomes_{"on chromosomes not in `chr`", {}};
  Dropped not_extracted_{"not listed in `extract`", {}};
  Dropped excluded_{"listed in `exclude`", {}};
  Dropped unusable_;
};

}  // namespace episweep
