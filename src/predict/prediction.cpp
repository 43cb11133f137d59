#include "predict/prediction.hpp"

#include <spdlog/spdlog.h>

#include "episweep/error.hpp"
#include "fit/risk_model.hpp"
#include "interpret/disclosure.hpp"
#include "interpret/outcomes.hpp"
#include "predict/match_levels.hpp"
#include "predict/overlap.hpp"
#include "search/problem.hpp"

namespace episweep {
namespace {

Partition assign_cells(const StoredModel& model, const NewCohort& cohort) {
  Partition table{1, std::vector<int>(cohort.ids.size())};
  for (std::size_t axis = 0; axis < model.variants.size(); ++axis) {
    const std::vector<int> levels =
        match_levels(model.variants[axis], cohort.variables[axis], *model.settings.missing);
    const std::vector<std::uint8_t> states = cohort.variables[axis].unpacked();
    table.split(std::ssize(model.variants[axis].genotypes),
                [&](std::size_t i) { return levels[states[i]] == kNoLevel ? kNoCell : levels[states[i]]; });
  }
  return table;
}

std::vector<Side> sides_of(const StoredModel& model, const Partition& table) {
  std::vector<Side> sides(table.cell_of.size(), Side::left_out);
  int in_empty_cells = 0;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (table.cell_of[i] == kNoCell) continue;
    sides[i] = model.sides[table.cell_of[i]];
    if (sides[i] == Side::left_out) ++in_empty_cells;
  }
  if (in_empty_cells > 0) {
    spdlog::warn("{} subjects get no risk group, because their cells held nobody in the search",
                 in_empty_cells);
  }
  return sides;
}

Replication replicate(const StoredModel& model, const NewCohort& cohort, const std::vector<Side>& sides) {
  const std::vector<bool> is_separated = cohort.phenotype->find_separated_subjects();
  std::vector<int> tested;
  for (int subject = 0; subject < cohort.phenotype->subjects(); ++subject) {
    if (!is_separated[subject]) tested.push_back(subject);
  }
  Phenotype phenotype = *cohort.phenotype;
  phenotype.keep(tested);
  const auto side_of = [&](int subject) { return sides[cohort.phenotyped[tested[subject]]]; };
  const RiskModel risk = fit_risk_model(phenotype, model.settings);
  const Problem without_variables({}, risk.scores, Folds{}, 0);
  const SortedTrait trait(phenotype);
  const Partition groups = risk_groups(trait, side_of);
  std::vector<Outcomes> outcomes = outcomes_by_cell(trait, groups);
  for (Outcomes& group : outcomes) suppress_subject_values(group);
  return {.score_kind = risk.scores.score,
          .score = score_subjects(without_variables.study(), side_of),
          .high = outcomes[1],
          .low = outcomes[0],
          .contrast = trait.regression().contrast(groups)};
}

}  // namespace

Prediction apply_model(const StoredModel& model, const NewCohort& cohort, bool has_discovery_subjects) {
  const Partition table = assign_cells(model, cohort);
  Prediction prediction{sides_of(model, table), std::nullopt};
  if (!cohort.phenotype) return prediction;
  if (has_discovery_subjects || reproduces_stored_table(model, cohort, table)) {
    spdlog::warn(
        "The groups are written without a replication test, because the search saw these subjects. Give an "
        "independent cohort, or split one with `keep` and `remove` in both commands.");
    return prediction;
  }
  try {
    prediction.replication = replicate(model, cohort, prediction.sides);
  } catch (const InputError& error) {
    spdlog::warn("The groups are written without a replication test. {}", error.what());
  }
  return prediction;
}

}  // namespace episweep
