#include "simulate/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "episweep/config.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

void check_penetrance(const Scenario& scenario) {
  const std::vector<double>& table = scenario.penetrance;
  if (table.empty()) return;
  if (scenario.loci() == 0 || std::lround(std::pow(3, scenario.loci())) != std::ssize(table)) {
    throw InputError(
        fmt::format("`penetrance` has {} values. Give one per genotype combination: 3 for one locus, 9 for "
                    "two, 27 for three.",
                    table.size()));
  }
  if (scenario.loci() > scenario.variants) {
    throw InputError(fmt::format("`penetrance` describes {} loci, but `variants` is {}. Raise `variants`.",
                                 scenario.loci(), scenario.variants));
  }
  if (const auto [lowest, highest] = std::ranges::minmax(table); highest == 0 || lowest == 1) {
    throw InputError(
        fmt::format("`penetrance` is {} everywhere, so one class cannot occur. Change a value.", lowest));
  }
}

void check_missingness(const Scenario& scenario) {
  for (const bool of_case : {true, false}) {
    for (int minor_alleles = 0; minor_alleles < 3; ++minor_alleles) {
      if (const double chance = scenario.missing_chance(of_case, minor_alleles); chance > 1) {
        throw InputError(
            fmt::format("`missing_rate` x `missing_by_genotype` gives a chance of {:g}, which is above 1. "
                        "Lower one of them.",
                        chance));
      }
    }
  }
}

void check_blocks(const Scenario& scenario) {
  const std::vector<int> causal = scenario.causal_variants();
  const auto block = [&](int variant) { return variant / scenario.linkage_block; };
  if (scenario.linkage > 0 && std::ranges::adjacent_find(causal, {}, block) != causal.end()) {
    throw InputError(fmt::format(
        "Two causal loci fall into one `linkage_block` of {} variants, but they must be unlinked. "
        "Lower it to {}, or raise `variants`.",
        scenario.linkage_block, scenario.variants / scenario.loci()));
  }
}

}  // namespace

int Scenario::loci() const {
  int loci = 0;
  for (std::size_t cells = penetrance.size(); cells >= 3; cells /= 3) ++loci;
  return loci;
}

// Spread out, because ties favour the first variants.
std::vector<int> Scenario::causal_variants() const {
  std::vector<int> causal(loci());
  for (std::int64_t locus = 0; locus < loci(); ++locus) {
    causal[locus] = static_cast<int>((2 * locus + 1) * variants / (2 * loci()));
  }
  return causal;
}

std::vector<std::string> Scenario::causal_names() const {
  std::vector<std::string> names(loci());
  std::ranges::transform(causal_variants(), names.begin(), variant_name);
  return names;
}

double Scenario::missing_chance(bool of_case, int minor_alleles) const {
  return of_case ? missing_rate.front() * missing_by_genotype[minor_alleles]
                 : missing_rate.back() * missing_by_genotype[missing_by_genotype.size() - 3 + minor_alleles];
}

std::string variant_name(int variant) { return fmt::format("snp{}", variant + 1); }

void check_model(const Scenario& scenario) {
  if (scenario.subjects() > kMaxSubjects) {
    throw InputError(fmt::format("`cases` + `controls` is above the limit of {}. Lower them.", kMaxSubjects));
  }
  check_penetrance(scenario);
  check_missingness(scenario);
  check_blocks(scenario);
}

Scenario make_scenario(const Settings& settings) {
  Scenario scenario;
  apply_settings(settings, scenario_keys(scenario));
  if (!scenario.out.has_filename()) {
    throw InputError("`out` names no file. Give a PLINK prefix, or a name that ends in .tsv or .tsv.gz.");
  }
  check_model(scenario);
  return scenario;
}

}  // namespace episweep
