#include "cohort/missingness.hpp"

#include <array>
#include <cmath>

namespace episweep {
namespace {

constexpr double kFalseAlarmRate = 0.01;
constexpr double kAlarmingZ = 3;

// Minus the log of Chernoff's bound on the chance that `calls` missing ones split as unevenly as this.
// Unlike a chi-square test, it holds for a handful of calls too.
double surprise(int in_cases, int calls, double case_share) {
  const auto term = [](int seen, double expected) {
    return seen == 0 ? 0 : seen * std::log(seen / expected);
  };
  return term(in_cases, calls * case_share) + term(calls - in_cases, calls * (1 - case_share));
}

}  // namespace

std::vector<int> missing_per_subject(const Cohort& cohort, std::optional<Variable::Kind> kind) {
  std::vector<int> missing(cohort.subjects());
  for (const Variable& variable : cohort.variables) {
    if (!kind || variable.kind() == kind)
      variable.for_each_in(variable.levels(), [&](int subject) { ++missing[subject]; });
  }
  return missing;
}

MissingnessByClass compare_missingness(const Cohort& cohort) {
  const std::vector<std::uint8_t>& is_case = cohort.phenotype.is_case;
  const double subjects = cohort.subjects();
  const double variables = cohort.variables.size();
  const double case_share = cohort.cases() / subjects;

  // Subjects are the units of the overall test, because one poor sample fails at many variants.
  std::array<double, 2> sums{};
  double squares = 0;
  for (int subject = 0; const int missing : missing_per_subject(cohort)) {
    sums[is_case[subject++]] += missing / variables;
    squares += std::pow(missing / variables, 2);
  }
  MissingnessByClass result;
  result.in_cases = sums[1] / cohort.cases();
  result.in_controls = sums[0] / cohort.controls();
  const double variance = squares / subjects - std::pow((sums[0] + sums[1]) / subjects, 2);
  const double error = std::sqrt(variance / (subjects * case_share * (1 - case_share)));
  result.differs_overall = error > 0 && std::abs(result.in_cases - result.in_controls) > kAlarmingZ * error;

  for (int index = 0; index < variables; ++index) {
    const Variable& variable = cohort.variables[index];
    int in_cases = 0;
    variable.for_each_in(variable.levels(), [&](int subject) { in_cases += is_case[subject]; });
    if (surprise(in_cases, variable.missing(), case_share) > std::log(2 * variables / kFalseAlarmRate)) {
      result.differs_at.push_back(index);
    }
  }
  return result;
}

}  // namespace episweep
