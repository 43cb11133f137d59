#include "report/figures/figures.hpp"
#include "report/page/names.hpp"
#include "report/page/page.hpp"
#include "report/page/table.hpp"
#include "report/sections/sections.hpp"

namespace episweep::report {

Markup orders_section(const Findings& findings) {
  Table table;
  Markup other_models;
  for (const OrderResult& order : findings.results.orders) {
    const bool is_best = &order == &findings.best_order();
    table.start_row(is_best);
    table.number("Order", grouped(order.order));
    table.number("Combinations", grouped(order.combinations));
    table.text("Best model", names(order.best.variants, ", "));
    table.number("CVC", fmt::format("{}/{}", order.best.cvc, order.fold_winners.size()));
    table.number("Winners’ training score", score_text(order.cv_train));
    table.number("Winners’ held-out score", score_text(order.cv_test));
    if (is_best) continue;
    other_models +=
        folded(markup("The best model of order {}", order.order), model_section(order.best, findings));
  }
  return scores_by_order(findings) + table.html() +
         note(markup(
             "Scores are {}. The winners’ held-out score labels each subject by the model that won without "
             "its fold. It is unbiased for an order fixed in advance; the highest of several is optimistic.",
             findings.score().meaning)) +
         other_models;
}

}  // namespace episweep::report
