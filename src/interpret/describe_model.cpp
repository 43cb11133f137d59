#include "interpret/describe_model.hpp"

#include <cstdlib>

#include "interpret/information.hpp"
#include "interpret/interaction.hpp"
#include "interpret/kaplan_meier.hpp"
#include "interpret/outcomes.hpp"

namespace episweep {
namespace {

VariantDetails describe_variant(const OrderContext& context, int index, Depth depth) {
  const Variable& variable = context.cohort.variables[index];
  const std::vector<Locus>& loci = context.cohort.loci;
  VariantDetails variant{variable.kind() == Variable::Kind::factor, variable.level_names(),
                         variable.commonest_level()};
  if (!loci.empty() && loci[index].position > 0) variant.locus = loci[index];
  if (depth >= Depth::tests) variant.own_effect = context.own_effects.at(index);
  return variant;
}

std::vector<PairDetails> describe_pairs(const Linkage& linkage, const Combination& combination,
                                        const std::vector<VariantDetails>& variants) {
  std::vector<PairDetails> pairs;
  for (int i = 0; i < combination.order; ++i) {
    for (int j = i + 1; j < combination.order; ++j) {
      PairDetails pair{{i, j}, linkage.r2(combination.variables[i], combination.variables[j])};
      const std::optional<Locus>& first = variants[i].locus;
      const std::optional<Locus>& second = variants[j].locus;
      if (first && second && first->chromosome == second->chromosome) {
        pair.distance = std::abs(first->position - second->position);
      }
      pairs.push_back(pair);
    }
  }
  return pairs;
}

std::vector<Cell> describe_cells(std::vector<FittedCell> fitted, const std::vector<Outcomes>& outcomes,
                                 TraitKind kind) {
  std::vector<Cell> cells(fitted.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = {std::move(fitted[i].levels), fitted[i].side == Side::high, outcomes[i]};
    if (const auto& counts = fitted[i].completed_counts; counts && kind == TraitKind::two_class) {
      cells[i].completed = CaseCounts{.cases = (*counts)[1], .controls = (*counts)[0]};
    }
  }
  if (kind == TraitKind::two_class) add_odds_ratios(cells);
  return cells;
}

}  // namespace

ModelDetails describe_model(const OrderContext& context, const Combination& combination, Depth depth,
                            ExactScorer& scorer) {
  const SortedTrait& trait = context.trait;
  const TraitKind kind = trait.phenotype().kind;
  ModelDetails details;
  std::vector<const Variable*> variables;
  for (const int index : combination) {
    variables.push_back(&context.cohort.variables[index]);
    details.variants.push_back(describe_variant(context, index, depth));
  }
  details.pairs = describe_pairs(context.linkage, combination, details.variants);

  scorer.fit(combination);
  const Partition table = cells_of(trait, variables);
  details.cells = describe_cells(scorer.cells(), outcomes_by_cell(trait, table), kind);
  const Partition groups = risk_groups(table, details.cells);
  const std::vector<Outcomes> outcomes = outcomes_by_cell(trait, groups);
  details.low.outcomes = outcomes[0];
  details.high.outcomes = outcomes[1];
  add_information(kind, details);

  if (depth >= Depth::tests) {
    if (const auto contrast = trait.regression().contrast(groups)) details.effect = contrast->effect;
    if (combination.order > 1)
      details.interaction = test_highest_order(trait, table, variables, context.combinations);
    if (details.interaction && details.interaction->passes()) {
      details.cautious_interaction = test_cautiously(trait, table, variables, context.combinations);
    }
  }
  if (depth >= Depth::curves && kind == TraitKind::survival) {
    details.low.curve = curve_to_draw(trait, groups, 0);
    details.high.curve = curve_to_draw(trait, groups, 1);
  }
  return details;
}

}  // namespace episweep
