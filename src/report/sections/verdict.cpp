#include "report/sections/verdict.hpp"

#include "report/page/names.hpp"

namespace episweep::report {
namespace {

Verdict untested(const Model& best, const Markup& reason) {
  if (shows_interaction(best)) {
    return {markup("{} pass the interaction test, but the search is not yet tested against chance",
                   names(best.variants)),
            reason + " The interaction test relies on large-sample theory, so confirm it with permutations."};
  }
  return {markup("The best model is {}, but nothing shows yet that it is real", names(best.variants)),
          reason + " A search always has a best model, even in pure noise."};
}

Verdict not_significant(const Model& best, PermutationNull null) {
  Verdict verdict{
      null == PermutationNull::association ? "No evidence that the best model is better than chance"
                                           : "No evidence of more than the variants’ own effects",
      markup("The best model is {}, but shuffled data often give one as good. That does not rule out "
             "an effect too small for this study to find.",
             names(best.variants))};
  if (shows_interaction(best)) {
    verdict.grounds += " The model does pass the interaction test, which makes it a lead to replicate.";
  }
  return verdict;
}

Verdict significant(const Results& results, PermutationNull null) {
  const Model& best = results.best;
  const Markup variants = names(best.variants);
  if (has_evidence_of_interaction(results)) {
    return {
        markup("Evidence of an interaction between {}", variants),
        "The search does better than on shuffled data, and the best model passes the interaction test after "
        "adjustment for the combinations searched.",
        true};
  }
  if (passes_only_with_linked_pair(best)) {
    return {markup("The best model, {}, has linked variants, so an interaction cannot be told from one "
                   "untyped variant",
                   variants),
            "The search does better than on shuffled data, and the model passes the interaction test. But "
            "variants "
            "in linkage disequilibrium can tag an untyped variant, whose main effect gives the same result."};
  }
  if (null == PermutationNull::main_effects) {
    return {markup("The best model, {}, beats the main-effects null, but not the interaction test", variants),
            "No interaction of all its variants is shown. Shuffling each variant on its own also breaks "
            "linkage and any interaction of fewer variants, and either can give this result."};
  }
  if (order_of(best) == 1) {
    return {
        markup("Evidence of an association, best described by {} alone", variants),
        "The search does better than on shuffled data. Its best model is a main effect, not an interaction.",
        true};
  }
  return {
      markup("Evidence of an association, but not of an interaction between {}", variants),
      "The search does better than on shuffled data. The effects of single variants, or of fewer variants "
      "than the best model has, may be all that lies behind it.",
      true};
}

}  // namespace

Verdict verdict(const Findings& findings) {
  const Model& best = findings.results.best;
  const Significance found = significance(findings.results);
  if (found == Significance::present) return significant(findings.results, findings.config.permutation_null);
  if (found == Significance::absent) return not_significant(best, findings.config.permutation_null);
  return untested(best, found == Significance::untested
                            ? markup("No permutations were run.")
                            : markup("Too few permutations were run for p to reach {}.",
                                     fmt::to_string(kSignificanceLevel)));
}

}  // namespace episweep::report
