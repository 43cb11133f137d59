#include "io/variants/variable_list.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "cohort/drop.hpp"

namespace episweep {
namespace {

void make_names_unique(std::vector<Variable>& variables) {
  // Filled first, so that a new name never takes one that the files give to a later variant.
  std::unordered_map<std::string, int> holders(variables.size());
  for (const Variable& variable : variables) holders.try_emplace(variable.name(), 0);
  if (holders.size() == variables.size()) return;

  spdlog::warn("{} variants repeat an earlier name; adding #2, #3 and so on",
               variables.size() - holders.size());
  for (Variable& variable : variables) {
    int& count = holders.at(variable.name());
    if (++count == 1) continue;
    const auto numbered = [&] { return fmt::format("{}#{}", variable.name(), count); };
    while (holders.contains(numbered())) ++count;
    variable.rename(numbered());
  }
}

}  // namespace

void VariableList::add(Variable variable) {
  loci_.emplace_back();
  minor_counts_.push_back(0);
  variables_.push_back(std::move(variable));
}

void VariableList::add(Site site, std::span<std::uint8_t> copies) {
  loci_.push_back(site.locus);
  minor_counts_.push_back(minor_allele_count(copies));
  variables_.push_back(make_variant(std::move(site), copies));
}

void VariableList::place_factor(std::string_view name) {
  const auto factor = std::ranges::find(unplaced_, name, &Variable::name);
  if (factor == unplaced_.end()) return;
  add(std::move(*factor));
  unplaced_.erase(factor);
}

// Two alleles of one site would pass for an interaction: together they spell out the site's genotype.
void VariableList::drop_rarer_alleles(Cohort& cohort) const {
  std::vector<int> order(loci_.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](int index) {
    return std::pair<const Locus&, int>(loci_[index], -minor_counts_[index]);
  });
  std::vector<bool> is_rarer(order.size());
  for (std::size_t i = 1; i < order.size(); ++i) {
    is_rarer[order[i]] = !loci_[order[i]].chromosome.empty() && loci_[order[i]] == loci_[order[i - 1]];
  }
  drop_variables(cohort, "at the same site as a variant that is kept", {},
                 [&](int index) { return is_rarer[index]; });
}

void VariableList::move_into(Cohort& cohort) && {
  for (Variable& factor : unplaced_) add(std::move(factor));
  cohort.variables = std::move(variables_);
  cohort.loci = loci_;
  drop_rarer_alleles(cohort);
  make_names_unique(cohort.variables);
}

}  // namespace episweep
