#include <algorithm>

#include "report/page/names.hpp"
#include "report/page/page.hpp"
#include "report/page/table.hpp"
#include "report/sections/sections.hpp"

namespace episweep::report {
namespace {

constexpr std::size_t kLongestReason = 200;
constexpr std::size_t kMostCoefficients = 50;

template <typename Which>
void add_steps(Table& table, const std::vector<Dropped>& steps, const char* noun, Which which) {
  for (const Dropped& step : steps) {
    std::string reason = shortened(step.reason, kLongestReason);
    std::erase(reason, '`');
    table.start_row();
    table.text("Left out", markup("{} {}", counted(step.names.size(), noun), reason));
    table.text("Which", which(step.names));
  }
}

}  // namespace

Markup data_section(const Findings& findings) {
  const Cohort& cohort = findings.cohort;
  const auto factors = std::ranges::count(cohort.variables, Variable::Kind::factor, &Variable::kind);
  const Markup analysed = markup(
      "<p>The search had {}, and {}{}. The trait is {}{}.</p>", cohort.phenotype.summary(),
      counted(cohort.variables.size() - factors, "variant"),
      factors > 0 ? " and " + counted(factors, "factor") : "", name(cohort.phenotype.name),
      cohort.case_label.empty() ? ""
                                : markup(", and {} marks {}", name(cohort.case_label),
                                         findings.kind() == TraitKind::survival ? "an event" : "a case"));
  Table table;
  // Reports get passed around, so they hold no subject's ID.
  add_steps(table, cohort.dropped_subjects, "subject", [](const StringList&) { return kAbsent; });
  add_steps(table, cohort.dropped_variants, "variant",
            [](const StringList& list) { return names(list, ", "); });
  const Markup steps = table.html();
  if (steps.empty()) return analysed + note("No subject or variant was left out.");
  return analysed + steps + note("dropped_subjects.tsv and dropped_variants.tsv name every one.");
}

Markup null_model_section(const Findings& findings) {
  if (!findings.results.null_model) return {};
  const NullModel& model = *findings.results.null_model;
  Table table;
  for (std::size_t i = 0; i < std::min(model.coefficients.size(), kMostCoefficients); ++i) {
    table.start_row();
    table.text("Term", name(model.coefficients[i].name));
    table.number("Estimate", decimal(model.coefficients[i].estimate));
    table.number("Standard error", decimal(model.coefficients[i].standard_error));
  }
  Markup text = markup(
      "<p>The search works on the residuals of a {} model without genotypes (log-likelihood {}{}).</p>{}",
      model.family == "cox" ? "Cox" : model.family, decimal(model.log_likelihood),
      model.scale ? ", scale " + decimal(model.scale) : "", table.html());
  if (model.coefficients.size() > kMostCoefficients) {
    text += note(markup("The first {} of {} terms; results.json has them all.", kMostCoefficients,
                        grouped(model.coefficients.size())));
  }
  if (!model.dropped.empty())
    text += note(markup("Left out as constant or collinear: {}.", names(model.dropped)));
  return text;
}

}  // namespace episweep::report
