#include "output/cells_tsv.hpp"

#include <algorithm>

#include "output/figures.hpp"
#include "output/listed_models.hpp"

namespace episweep {
namespace {

std::string case_control_fields(const Cell& cell) {
  const std::string completed =
      cell.completed ? fmt::format("{}\t{}", cell.completed->cases, cell.completed->controls) : "NA\tNA";
  return fmt::format("{}\t{}\t{}\t{}", cell.outcomes.cases, cell.outcomes.controls(), completed,
                     tsv_effect(cell.odds_ratio));
}

std::string quantitative_fields(const Cell& cell) {
  return tsv_number(cell.outcomes.mean) + '\t' + tsv_number(cell.outcomes.standard_deviation);
}

std::string survival_fields(const Cell& cell) {
  const Outcomes& outcomes = cell.outcomes;
  const std::string ratio =
      outcomes.expected_events > 0 ? tsv_number(outcomes.cases / outcomes.expected_events) : "NA";
  return fmt::format("{}\t{}\t{}\t{}", outcomes.cases, outcomes.expected_events, ratio,
                     tsv_number(outcomes.median_survival));
}

struct TraitColumns {
  std::string_view headings;
  std::string (*fields)(const Cell&);
};

// In the order of TraitKind.
constexpr auto kTraitColumns = std::to_array<TraitColumns>({
    {"cases\tcontrols\tem_cases\tem_controls\todds_ratio\tci_low\tci_high", case_control_fields},
    {"mean\tstandard_deviation", quantitative_fields},
    {"events\texpected_events\tobserved_over_expected\tmedian_survival", survival_fields},
});

}  // namespace

std::string cells_tsv(const Results& results) {
  const TraitColumns& columns = kTraitColumns.at(static_cast<std::size_t>(results.trait_kind));
  const std::string headings = fmt::format("\tgenotypes\trisk\tsubjects\t{}", columns.headings);
  std::string unreported;
  for (auto left = std::ranges::count(headings, '\t'); left > 0; --left) unreported += "\tNA";

  std::string text = kModelColumns + headings + '\n';
  for_each_listed_model(
      results, [&](const OrderResult& /*order*/, const Model& model, const std::string& start) {
        if (!model.details) {
          text += start + unreported + '\n';
          return;
        }
        for (const Cell& cell : model.details->cells) {
          text += fmt::format("{}\t{}\t{}\t{}\t{}\n", start, join_names(model.details->genotypes_of(cell)),
                              cell.high ? "high" : "low", cell.outcomes.subjects, columns.fields(cell));
        }
      });
  return text;
}

}  // namespace episweep
