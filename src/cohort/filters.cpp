#include "cohort/filters.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "cohort/drop.hpp"
#include "cohort/frequency.hpp"
#include "cohort/missingness.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

constexpr double kGenoMargin = 0.1;
constexpr double kHighMedianRate = 0.2;
constexpr double kRounding = 1e-12;

double median_missing_rate(const Cohort& cohort) {
  std::vector<int> missing(cohort.variables.size());
  std::ranges::transform(cohort.variables, missing.begin(), &Variable::missing);
  std::ranges::sort(missing);
  return (missing[(missing.size() - 1) / 2] + missing[missing.size() / 2]) / (2.0 * cohort.subjects());
}

double default_geno(const Cohort& cohort) {
  const double median = median_missing_rate(cohort);
  if (median > kHighMedianRate) {
    spdlog::warn(
        "The median variant is missing in {:.0f}% of subjects, so the default `geno` keeps poorly typed "
        "variants. Check how calls are coded, or set `geno` or `mind`.",
        100 * median);
  }
  return std::min(1.0, median + kGenoMargin);
}

}  // namespace

void apply_mind(Cohort& cohort, double limit) {
  const std::vector<int> missing = missing_per_subject(cohort, Variable::Kind::variant);
  const auto variants = std::ranges::count(cohort.variables, Variable::Kind::variant, &Variable::kind);
  drop_subjects(cohort, fmt::format("with a missing rate above {:.4g} (`mind`)", limit), "Raise `mind`",
                [&](int subject) { return missing[subject] > (limit + kRounding) * variants; });
}

void apply_geno(Cohort& cohort, std::optional<double> limit) {
  cohort.geno = limit ? *limit : default_geno(cohort);
  drop_variables(cohort, fmt::format("with a missing rate above {:.4g} (`geno`)", cohort.geno),
                 "Raise `geno`", [&](int index) {
                   return cohort.variables[index].missing() > (cohort.geno + kRounding) * cohort.subjects();
                 });
}

void apply_maf(Cohort& cohort, double limit) {
  const auto is_rare = [&](int index) {
    const Variable& variable = cohort.variables[index];
    if (variable.kind() == Variable::Kind::factor) return false;
    if (const std::optional<double> frequency = minor_allele_frequency(variable))
      return *frequency < limit - kRounding;
    throw InputError(fmt::format(
        "Column '{}' has the levels {}, in which `maf` cannot count alleles. Code it as 0, 1 and 2 or as "
        "pairs of alleles, name it in `factors`, or leave out `maf`.",
        variable.name(), fmt::join(variable.level_names(), ", ")));
  };
  drop_variables(cohort, fmt::format("with a minor allele frequency below {:.4g} (`maf`)", limit),
                 "Lower `maf`", is_rare);
}

bool drop_separated_subjects(Cohort& cohort) {
  const std::vector<bool> is_separated = cohort.phenotype.find_separated_subjects();
  const auto count = std::ranges::count(is_separated, true);
  if (count == 0) return false;
  const std::string reason =
      fmt::format("in a covariate level without {}",
                  cohort.phenotype.kind == TraitKind::survival ? "events" : "cases or without controls");
  spdlog::warn(
      "{} subjects are {}, so they say nothing about genotypes and are left out. Merge levels to keep them.",
      count, reason);
  drop_subjects(cohort, reason, "Merge levels", [&](int subject) { return is_separated[subject]; });
  return true;
}

void drop_constant_variables(Cohort& cohort, std::string_view remedy) {
  drop_variables(cohort, "with fewer than two levels", remedy,
                 [&](int index) { return cohort.variables[index].levels() < 2; });
}

}  // namespace episweep
