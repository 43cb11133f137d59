#include <algorithm>

#include "episweep/config.hpp"
#include "simulate/scenario.hpp"

namespace episweep {
namespace {

constexpr int kMaxVariants = 100'000'000;
constexpr double kMinCausalMaf = 0.001;
constexpr double kMaxMissingFactor = 1000;
constexpr double kMaxEffect = 10;  // keeps the exponential of a log time finite

bool has_one_or_two(const std::vector<double>& values) { return values.size() == 1 || values.size() == 2; }

}  // namespace

Keys scenario_keys(Scenario& scenario) {
  const Condition with_values{[&scenario] { return scenario.trait != TraitKind::two_class; },
                              "when `trait` is quantitative or survival"};
  const Condition with_times{[&scenario] { return scenario.trait == TraitKind::survival; },
                             "when `trait` is survival"};
  const Condition with_scale{
      [&scenario, with_values] { return with_values.holds() && scenario.time_model != TimeModel::cox; },
      "to a quantitative trait and to lognormal or weibull times"};
  return {
      {.name = "cases",
       .member = member(scenario.cases),
       .help = "Cases; for another trait, the subjects who have the effect",
       .range = Range{1, kMaxSubjects}},
      {.name = "controls",
       .member = member(scenario.controls),
       .help = "Controls",
       .range = Range{1, kMaxSubjects}},
      {.name = "variants",
       .member = member(scenario.variants),
       .help = "Variants, the causal ones included",
       .range = Range{1, kMaxVariants}},
      {.name = "penetrance",
       .member = member(scenario.penetrance),
       .help = "P(case) for the 3^k genotypes of k causal loci: 00,01,02,10,...; without it, pure noise",
       .range = Range{0, 1}},
      {.name = "causal_maf",
       .member = member(scenario.causal_maf),
       .help = "Minor allele frequency of the causal loci in the population",
       .range = Range{kMinCausalMaf, 0.5},
       .only_if = {[&scenario] { return !scenario.penetrance.empty(); }, "with a `penetrance` table"}},
      {.name = "noise_maf",
       .member = member(scenario.noise_maf),
       .help = "Lowest and highest minor allele frequency of the other variants",
       .range = Range{0, 0.5},
       .shape = {[&maf = scenario.noise_maf] { return has_one_or_two(maf) && std::ranges::is_sorted(maf); },
                 "one frequency, or the lowest and then the highest"}},
      {.name = "linkage",
       .member = member(scenario.linkage),
       .help = "Linkage disequilibrium (D') of any two variants in one block of neighbours",
       .range = Range{0, 1}},
      {.name = "linkage_block",
       .member = member(scenario.linkage_block),
       .help = "Variants in a block",
       .range = Range{1, kMaxVariants},
       .only_if = {[&scenario] { return scenario.linkage > 0; }, "with `linkage` above 0"}},
      {.name = "missing_rate",
       .member = member(scenario.missing_rate),
       .help = "Chance that a call is missing",
       .range = Range{0, 1},
       .shape = {[&scenario] { return has_one_or_two(scenario.missing_rate); },
                 "one rate, or the cases' and then the controls'"}},
      {.name = "missing_by_genotype",
       .member = member(scenario.missing_by_genotype),
       .help = "What multiplies that chance for a call with 0, 1 and 2 minor alleles",
       .range = Range{0, kMaxMissingFactor},
       .shape = {[&factors = scenario.missing_by_genotype] {
                   return factors.size() == 3 || factors.size() == 6;
                 },
                 "three factors, or the cases' three and then the controls'"},
       .only_if = {[&scenario] { return scenario.missing_rate.front() + scenario.missing_rate.back() > 0; },
                   "with a `missing_rate` above 0"}},
      {.name = "trait",
       .member = member(scenario.trait, {"case_control", "quantitative", "survival"}),
       .help = "Kind of trait"},
      {.name = "effect",
       .member = member(scenario.effect),
       .help = "What being a case adds to the value, the log time or, for cox, the log hazard",
       .range = Range{-kMaxEffect, kMaxEffect},
       .only_if = with_values},
      {.name = "covariate_effect",
       .member = member(scenario.covariate_effect),
       .help = "The same per unit of a standard normal covariate z; without it, there is no z",
       .range = Range{-kMaxEffect, kMaxEffect},
       .only_if = with_values},
      {.name = "error_scale",
       .member = member(scenario.error_scale),
       .help = "Scale of the random part of the value or the log time",
       .range = Range{0, kMaxEffect},
       .only_if = with_scale},
      {.name = "time_model",
       .member = member(scenario.time_model, {"lognormal", "weibull", "cox"}),
       .help = "Distribution of the survival times",
       .only_if = with_times},
      {.name = "censoring",
       .member = member(scenario.censoring),
       .help = "Share of the subjects who are censored",
       .range = Range{0, 0.99},
       .only_if = with_times},
      {.name = "seed", .member = member(scenario.seed), .help = "Seed of the genotypes and the trait"},
      {.name = "out",
       .member = member(scenario.out),
       .help = "A table if it ends in .tsv or .tsv.gz, otherwise a PLINK prefix"},
      {.name = "force", .member = member(scenario.force), .help = "Replace existing files"},
  };
}

}  // namespace episweep
