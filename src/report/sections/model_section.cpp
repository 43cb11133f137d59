#include <algorithm>
#include <array>

#include "output/figures.hpp"
#include "report/figures/figures.hpp"
#include "report/page/names.hpp"
#include "report/page/page.hpp"
#include "report/page/table.hpp"
#include "report/sections/sections.hpp"

namespace episweep::report {
namespace {

constexpr std::size_t kMostCells = 81;

void add_outcomes(Table& table, const Outcomes& outcomes, TraitKind kind) {
  const auto add = [&](const char* heading, std::optional<double> value) {
    table.number(heading, decimal(value));
  };
  table.number("Subjects", grouped(outcomes.subjects));
  if (kind == TraitKind::two_class) {
    table.number("Cases", grouped(outcomes.cases));
    table.number("Controls", grouped(outcomes.controls()));
  } else if (kind == TraitKind::quantitative) {
    add("Mean", outcomes.mean);
    add("Standard deviation", outcomes.standard_deviation);
  } else {
    table.number("Events", grouped(outcomes.cases));
    add("Expected events", outcomes.expected_events);
    add("Median survival", outcomes.median_survival);
  }
}

Markup cell_table(const Model& model, TraitKind kind) {
  std::vector<Cell> cells = model.details->cells;
  Markup left_out;
  if (cells.size() > kMostCells) {
    std::ranges::stable_sort(cells, std::greater{}, [](const Cell& cell) { return cell.outcomes.subjects; });
    left_out = note(
        markup("The {} largest of {} cells; cells.tsv has them all.", kMostCells, grouped(cells.size())));
    cells.resize(kMostCells);
  }
  Table table;
  for (const Cell& cell : cells) {
    table.start_row();
    for (int i = 0; i < order_of(model); ++i) {
      table.text(name(model.variants[i]), name(model.details->variants[i].genotypes[cell.levels[i]]));
    }
    table.text("Label", cell.high ? markup("<b>High</b>") : "Low");
    add_outcomes(table, cell.outcomes, kind);
    if (kind == TraitKind::two_class)
      table.number("Odds ratio to all cells (95% CI)", interval_text(cell.odds_ratio));
  }
  return left_out + table.html();
}

Markup group_table(const ModelDetails& details, TraitKind kind) {
  Table table;
  for (const RiskGroup* group : {&details.high, &details.low}) {
    table.start_row();
    table.text("Group", group == &details.high ? "High" : "Low");
    add_outcomes(table, group->outcomes, kind);
  }
  return table.html();
}

Markup variant_table(const Model& model) {
  const std::vector<VariantDetails>& variants = model.details->variants;
  const bool has_loci =
      std::ranges::any_of(variants, [](const auto& variant) { return variant.locus.has_value(); });
  Table table;
  for (int i = 0; i < order_of(model); ++i) {
    const VariantDetails& variant = variants[i];
    const std::optional<Locus>& locus = variant.locus;
    table.start_row();
    table.text("Variant", name(model.variants[i]) + (variant.is_factor ? " (factor)" : ""));
    if (has_loci)
      table.text("Position", locus ? markup("{}:{}", name(locus->chromosome), locus->position) : kAbsent);
    table.number("Own effect, p", variant.own_effect ? typeset_p(variant.own_effect->log10_p) : kAbsent);
    table.number("Information, millibits", millibits(variant.information));
  }
  return table.html();
}

Markup pair_table(const Model& model) {
  const std::vector<PairDetails>& pairs = model.details->pairs;
  const bool has_distances =
      std::ranges::any_of(pairs, [](const auto& pair) { return pair.distance.has_value(); });
  Table table;
  for (const PairDetails& pair : pairs) {
    table.start_row();
    table.text("Pair",
               names(std::array{model.variants[pair.variants[0]], model.variants[pair.variants[1]]}, ", "));
    table.number("r²", r2_text(pair.r2));
    if (has_distances) table.number("Distance", distance_text(pair.distance));
    table.number("Information gain, millibits", millibits(pair.information_gain));
  }
  return table.html();
}

}  // namespace

Markup group_effect(const ModelDetails& details, const Findings& findings) {
  if (!details.effect) return {};
  return markup("High against low, in the subjects that chose the groups{}: {}.",
                findings.has_covariates() ? " and given the covariates" : "",
                effect_text(findings.kind(), *details.effect));
}

Markup model_section(const Model& model, const Findings& findings) {
  const Markup typed = markup("<p>{}: {} of {} scored.</p>", names(model.variants), grouped(model.typed),
                              counted(findings.results.samples, "subject"));
  if (!model.details) return typed + note("Its table is too large to describe cell by cell.");
  const Markup grid = cell_grid(model, findings);
  const Markup cells = cell_table(model, findings.kind());
  return markup("{}{}<h3>High and low groups</h3>{}{}{}<h3>Variants</h3>{}{}", typed,
                grid.empty() ? note("Its table is too large to draw.") + cells
                             : grid + folded("The cells as a table", cells),
                group_table(*model.details, findings.kind()), note(group_effect(*model.details, findings)),
                survival_curves(model, findings), variant_table(model), pair_table(model));
}

}  // namespace episweep::report
