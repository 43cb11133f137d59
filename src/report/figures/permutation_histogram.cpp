#include <algorithm>
#include <cmath>

#include "report/figures/figures.hpp"
#include "report/page/numbers.hpp"
#include "report/page/page.hpp"
#include "report/svg/plot.hpp"

namespace episweep::report {

Markup permutation_histogram(const Findings& findings) {
  const std::vector<double>& permuted = findings.results.permuted_cv_test;
  if (permuted.empty()) return {};
  const double observed = findings.best_order().cv_test;

  const Axis scores = number_axis(fmt::format("{}, held out, at the best order", findings.score().label),
                                  std::min(permuted.front(), observed), std::max(permuted.back(), observed));
  const int bins = static_cast<int>(scores.ticks.size() - 1) * (permuted.size() < 200 ? 5 : 10);
  std::vector<int> counts(bins);
  for (const double score : permuted)
    ++counts[std::clamp(static_cast<int>(scores.share(score) * bins), 0, bins - 1)];

  const Plot plot{{68, 40, 480, 210}, scores, number_axis("Permutations", 0, std::ranges::max(counts), 1)};
  Drawing drawing;
  plot.draw_axes(drawing);
  const auto edge = [&](int bin) {
    return std::lerp(scores.low, scores.high, static_cast<double>(bin) / bins);
  };
  constexpr Paint kBar{.fill = kLightGrey, .stroke = kGrey};
  for (int bin = 0; bin < bins; ++bin) {
    if (counts[bin] > 0) drawing.rectangle(plot.bar(edge(bin), edge(bin + 1), counts[bin]), kBar);
  }
  constexpr Paint kObserved{.stroke = kWarm, .width = 2.5};
  drawing.line({plot.at(observed, 0), plot.at(observed, plot.y.high)}, kObserved);
  draw_legend(drawing, {plot.box.x, 14},
              {{counted(permuted.size(), "permutation"), kBar},
               {fmt::format("Observed: {}, p = {}", score_text(observed),
                            typeset_p(std::log10(*findings.results.p_value))),
                kObserved}});
  return figure(
      "permutations", drawing.svg("Permutation distribution of the best held-out score"),
      markup("What the whole search finds once {}. The p-value is the share of all searches, the real "
             "one included, that reach the line.",
             findings.config.permutation_null == PermutationNull::association
                 ? "the trait is shuffled against the genotypes"
                 : "each variant is shuffled on its own, within cases and within controls"));
}

}  // namespace episweep::report
