#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cohort/phenotype.hpp"
#include "config/key.hpp"

namespace episweep {

enum class TimeModel { lognormal, weibull, cox };

// The settings of `episweep simulate`. docs/simulate.md describes each of them.
struct Scenario {
  int cases = 1000;  // for a quantitative or survival trait, the hidden class that has the effect
  int controls = 1000;
  int variants = 100;
  std::vector<double> penetrance;  // by minor-allele counts, the first locus slowest; empty for pure noise
  double causal_maf = 0.25;
  std::vector<double> noise_maf = {0.05, 0.5};
  double linkage = 0;  // D' of any two variants in one block
  int linkage_block = 10;
  std::vector<double> missing_rate = {0};  // of everyone, or of the cases and then of the controls
  std::vector<double> missing_by_genotype = {1, 1,
                                             1};  // factors of that rate; three, or three for each class

  TraitKind trait = TraitKind::two_class;
  double effect = 1;
  std::optional<double> covariate_effect;
  double error_scale = 0.5;
  TimeModel time_model = TimeModel::lognormal;
  double censoring = 0;

  std::uint64_t seed = 1;
  std::filesystem::path out;
  bool force = false;

  int subjects() const { return cases + controls; }
  bool is_case(int subject) const { return subject < cases; }
  int loci() const;
  // The variant of each locus of the penetrance table, ascending.
  std::vector<int> causal_variants() const;
  std::vector<std::string> causal_names() const;
  double missing_chance(bool of_case, int minor_alleles) const;
};

std::string variant_name(int variant);

// The keys of `episweep simulate`, bound to the members of `scenario`.
Keys scenario_keys(Scenario& scenario);

// Throws an InputError for settings of the data that are each valid but contradict each other.
void check_model(const Scenario& scenario);

// The defaults, changed by the settings and validated.
Scenario make_scenario(const Settings& settings);

}  // namespace episweep
