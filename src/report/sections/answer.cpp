#include <cmath>

#include "report/page/names.hpp"
#include "report/sections/sections.hpp"
#include "report/sections/verdict.hpp"

namespace episweep::report {
namespace {

Markup against_chance(const Findings& findings) {
  const Results& results = findings.results;
  const Significance found = significance(results);
  const Markup remedy = markup("Run again with <code>--permutations 1000</code>.");
  if (found == Significance::untested) return "Not tested. " + remedy;

  const std::size_t permutations = results.permuted_cv_test.size();
  const long reached = std::lround(*results.p_value * static_cast<double>(permutations + 1)) - 1;
  const Markup evidence =
      markup("the whole search did as well on {} of {} (p = {}{}).", grouped(reached),
             counted(permutations, "shuffled data set"), typeset_p(std::log10(*results.p_value)),
             reached == 0 ? ", the least that this many can give" : "");
  if (found == Significance::too_few_permutations) return markup("Cannot tell: {} {}", evidence, remedy);
  if (found == Significance::absent) return "Not shown: " + evidence;
  return markup("Yes, at the 5% level: {} {}", evidence,
                findings.config.permutation_null == PermutationNull::association
                    ? "A main effect alone would also pass this test."
                    : "These permutations keep main effects, but break linkage.");
}

Markup test_figures(const RatioTest& test, const Findings& findings) {
  return markup("p = {}, or {} after adjustment for {}", typeset_p(test.log10_p),
                typeset_p(test.log10_adjusted_p), counted(findings.best_order().combinations, "combination"));
}

// A linear model's p-value does not come from its likelihood ratio.
Markup reference_distribution(const RatioTest& test, TraitKind kind) {
  if (kind == TraitKind::quantitative) return markup("F test, {} df", test.df);
  return markup("χ² = {}, {} df", decimal(test.statistic), test.df);
}

Markup cautious_result(const ModelDetails& details, TraitKind kind) {
  if (!details.interaction->passes()) return {};
  const std::optional<RatioTest>& test = details.cautious_interaction;
  return markup(" A claim must also hold {}, where {}.", caution_text(kind),
                test && test->df > 0 ? markup("the adjusted p is {}", typeset_p(test->log10_adjusted_p))
                                     : markup("it cannot be tested"));
}

Markup interaction_of_best(const Findings& findings) {
  const Model& best = findings.results.best;
  if (order_of(best) == 1) {
    const bool is_tested = best.details && best.details->variants.front().own_effect;
    return markup("No: the best model has one variant.{}",
                  is_tested ? markup(" Its own effect has {}.",
                                     test_figures(*best.details->variants.front().own_effect, findings))
                            : "");
  }
  if (!best.details || !best.details->interaction)
    return "Not tested: the test could not be computed for this model.";
  const RatioTest& test = *best.details->interaction;
  if (test.df == 0)
    return "Not tested: too few cells are occupied to tell an interaction from lower-order effects.";
  const char* const conclusion = shows_interaction(best) ? "The test supports one."
                                 : passes_only_with_linked_pair(best)
                                     ? "Cannot tell, because its variants are linked."
                                     : "Not shown.";
  return markup("{} Against {}{}, the full table has {} ({}).{}", conclusion,
                order_of(best) == 2 ? "the two main effects" : "all lower-order effects",
                findings.has_covariates() ? " and the covariates" : "", test_figures(test, findings),
                reference_distribution(test, findings.kind()),
                cautious_result(*best.details, findings.kind()));
}

Markup interactions_elsewhere(const Results& results) {
  const std::vector<const Model*> passing = other_interactions(results);
  if (passing.empty()) return {};
  const Model* strongest = passing.front();
  return markup(" The interaction test is passed by {}{} {} (adjusted p = {}).",
                counted(passing.size(), "other listed model"),
                passing.size() == 1 ? ":" : ", most clearly by", names(strongest->variants),
                typeset_p(strongest->details->interaction->log10_adjusted_p));
}

Markup effect_size(const Findings& findings) {
  const Model& best = findings.results.best;
  const std::string own = score_text(best.test);
  const std::string winners = score_text(findings.best_order().cv_test);
  return markup("{} {} on held-out subjects: {}, where chance gives {}.{}",
                best.details ? group_effect(*best.details, findings) : "", findings.score().label, own,
                findings.score().chance,
                own == winners
                    ? ""
                    : markup(" With each fold choosing its own model, which is fairer, it is {}.", winners));
}

Markup stability(const Findings& findings) {
  const Model& best = findings.results.best;
  const std::size_t folds = findings.best_order().fold_winners.size();
  return markup("It was the best of {} of order {} in {} of {} training sets{}",
                counted(findings.best_order().combinations, "combination"), order_of(best), best.cvc, folds,
                2 * static_cast<std::size_t>(best.cvc) > folds
                    ? "."
                    : ", so the choice of variants changes with the subjects drawn.");
}

Markup question(const char* asked, const Markup& reply) {
  return markup("<dt>{}</dt><dd>{}</dd>\n", asked, reply);
}

}  // namespace

Markup answer(const Findings& findings) {
  Markup questions = question("Is it more than chance?", against_chance(findings));
  questions += question("Is it an interaction?",
                        interaction_of_best(findings) + interactions_elsewhere(findings.results));
  questions += question("How large is the effect?", effect_size(findings));
  questions += question("Is the choice stable?", stability(findings));

  const Verdict found = verdict(findings);
  return markup(
      "<div class=\"verdict{}\"><h1>{}</h1><p>{}</p></div>\n<dl>{}</dl><h3>What this does not show</h3>{}",
      found.is_supported ? " supported" : "", found.headline, found.grounds, questions, limits(findings));
}

}  // namespace episweep::report
