#include "output/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/figures.hpp"
#include "output/safe_text.hpp"
#include "output/score_names.hpp"
#include "output/verdict.hpp"

namespace episweep {
namespace {

constexpr const char* kRow = "{:>5}  {:>14}  {:>9}  {:>8}  {:>8}  {:>8}  {}\n";

std::string figure(double score) {
  return std::abs(score) < 100 ? fmt::format("{:.4f}", score) : fmt::format("{:.5g}", score);
}

std::string permutation_line(const Results& results) {
  if (!results.p_value) return "No permutation test was run; `permutations` tests the whole search.\n";
  return fmt::format("Permutation test of the whole search: p = {:.3g} from {} permutations.\n{}\n",
                     *results.p_value, results.permuted_cv_test.size(),
                     results.permutation_null == PermutationNull::association
                         ? "It tests for any association, so a main effect alone can make it small."
                         : "It keeps main effects but breaks linkage, so linked variants can make it small.");
}

std::string test_text(const RatioTest& test) {
  return fmt::format("p = {} on {} df, {} adjusted", p_text(test.log10_p), test.df,
                     p_text(test.log10_adjusted_p));
}

const char* interaction_verdict(const Results& results) {
  if (has_evidence_of_interaction(results)) return "Evidence of interaction beyond all lower-order effects";
  if (passes_only_with_linked_pair(results.best))
    return "It passes the interaction test, but linked variants can do so without interacting";
  if (!shows_interaction(results.best)) return "No evidence of interaction beyond all lower-order effects";
  return significance(results) == Significance::absent
             ? "It passes the interaction test, but the search did no better than on shuffled data"
             : "It passes the interaction test, but the search is not yet tested against chance";
}

std::string interaction_lines(const Results& results, const ModelDetails& details) {
  if (details.variants.size() == 1) return "A single variant: no evidence of interaction in this model.\n";
  if (!details.interaction || details.interaction->df == 0) {
    return "Interaction could not be tested, so there is no evidence of it.\n";
  }
  std::string text = fmt::format("{}: {}.\n", interaction_verdict(results), test_text(*details.interaction));
  if (!details.interaction->passes()) return text;
  const std::optional<RatioTest>& cautious = details.cautious_interaction;
  return text + fmt::format("  {}: {}\n", caution_text(results.trait_kind),
                            cautious && cautious->df > 0 ? test_text(*cautious) : "it cannot be tested");
}

std::string detail_lines(const Results& results) {
  const Model& model = results.best;
  if (!model.details) return "Its table is too large to be tested.\n";
  const ModelDetails& details = *model.details;
  std::string text = interaction_lines(results, details);
  for (std::size_t i = 0; i < model.variants.size(); ++i) {
    const std::optional<RatioTest>& test = details.variants[i].own_effect;
    if (test) text += fmt::format("  {} alone: {}\n", safe_name(model.variants[i]), test_text(*test));
  }
  if (details.has_linked_pair()) {
    text +=
        fmt::format("Its variants are linked (r2 up to {:.2f}), and may tag one untyped variant together.\n",
                    *details.largest_r2());
  }
  if (details.effect) {
    text += fmt::format("High against low risk: {}, optimistic.\n",
                        effect_text(results.trait_kind, *details.effect));
  }
  return text;
}

std::string other_interactions_line(const Results& results) {
  const std::vector<const Model*> passing = other_interactions(results);
  if (passing.empty()) return "";
  return fmt::format("The interaction test is passed by {} other listed model{}\n  {}: {}\n", passing.size(),
                     passing.size() == 1 ? ":" : "s, most clearly by", join_names(passing.front()->variants),
                     test_text(*passing.front()->details->interaction));
}

std::string proxy_line(const OrderResult& order) {
  int proxies = 0;
  for (int rank = 1; const Model& model : order.top) {
    if (model.details && model.details->proxy_group.value_or(rank) != rank) ++proxies;
    ++rank;
  }
  if (proxies == 0) return "";
  return fmt::format("At order {}, {} of the {} listed models only repeat a higher one through linkage.\n",
                     order.order, proxies, order.top.size());
}

}  // namespace

std::string summary(const Results& results) {
  std::string text =
      fmt::format(kRow, "order", "combinations", "cvc", "train", "test", "cv_test", "best model");
  for (const OrderResult& result : results.orders) {
    const Model& best = result.best;
    text += fmt::format(kRow, result.order, result.combinations,
                        fmt::format("{}/{}", best.cvc, result.fold_winners.size()), figure(best.train),
                        figure(best.test), figure(result.cv_test), join_names(best.variants));
  }
  text += fmt::format("\nBest overall: {} (order {}, {} of {} subjects scored)\n",
                      join_names(results.best.variants), results.best.variants.size(), results.best.typed,
                      results.samples);
  text += detail_lines(results) + other_interactions_line(results);
  for (const OrderResult& order : results.orders) text += proxy_line(order);
  return text +
         fmt::format(
             "\n{}Method {}. Scores are {}.\n"
             "Even noise has a best model: a chosen model's test is optimistic, and so is the highest\n"
             "cv_test among several orders.\n",
             permutation_line(results), results.method,
             std::ranges::find(kScoreNames, results.score, &ScoreName::name)->meaning);
}

}  // namespace episweep
