#include <algorithm>
#include <cmath>

#include "report/page/names.hpp"
#include "report/page/page.hpp"
#include "report/page/table.hpp"
#include "report/sections/sections.hpp"

namespace episweep::report {
namespace {

// The first models of the top list, and then the order's best if it is not among them.
std::vector<const Model*> listed_models(const OrderResult& order) {
  constexpr std::size_t kMostListed = 100;
  std::vector<const Model*> models;
  for (std::size_t i = 0; i < std::min(order.top.size(), kMostListed); ++i) models.push_back(&order.top[i]);
  if (std::ranges::none_of(models,
                           [&](const Model* model) { return model->variants == order.best.variants; })) {
    models.push_back(&order.best);
  }
  return models;
}

void add_p(Table& table, const char* heading, std::optional<double> log10_p) {
  table.number(heading, log10_p ? typeset_p(*log10_p) : kAbsent, log10_p);
}

void add_test(Table& table, const Model& model) {
  const bool is_single = order_of(model) == 1;
  std::optional<RatioTest> test;
  if (model.details)
    test = is_single ? model.details->variants.front().own_effect : model.details->interaction;
  add_p(table, is_single ? "Own effect p" : "Interaction p",
        test ? std::optional(test->log10_p) : std::nullopt);
  add_p(table, "Adjusted p", test ? std::optional(test->log10_adjusted_p) : std::nullopt);
}

void add_linkage(Table& table, const Model& model, const OrderResult& order) {
  if (order.order > 1) {
    const auto r2 = model.details ? model.details->largest_r2() : std::nullopt;
    table.number("Largest r²", r2_text(r2), r2);
  }
  const std::optional<int> group = model.details ? model.details->proxy_group : std::nullopt;
  if (!group) {
    table.number("Proxy group", kAbsent);
    return;
  }
  const auto members = std::ranges::count_if(
      order.top, [&](const Model& other) { return other.details && other.details->proxy_group == group; });
  table.number("Proxy group",
               members > 1 ? markup("{} ({})", *group, counted(members, "model")) : grouped(*group), group);
}

Markup top_list(const OrderResult& order) {
  Table table(Table::Rows::sortable);
  std::size_t ranked = 0;
  for (const Model* model : listed_models(order)) {
    table.start_row(model->variants == order.best.variants);
    if (model == &order.best) {
      table.number("Rank", kAbsent);
    } else {
      ++ranked;
      table.number("Rank", grouped(ranked), ranked);
    }
    table.text("Variants", names(model->variants, ", "));
    table.number("CVC", grouped(model->cvc), model->cvc);
    table.number("Training", score_text(model->train), model->train);
    table.number("Held out", score_text(model->test), model->test);
    if (model->adjusted_p) add_p(table, "Permutation p", std::log10(*model->adjusted_p));
    add_test(table, *model);
    add_linkage(table, *model, order);
  }
  Markup list = markup("<h3>Order {}</h3>{}", order.order, table.html());
  if (ranked == order.top.size()) return list;
  return list + note(markup("The first {} of {} models; models.tsv has them all.", ranked,
                            grouped(order.top.size())));
}

}  // namespace

Markup top_lists(const Findings& findings) {
  Markup lists = note(
      markup("Ranked by training score, with each order’s best model shaded; a heading sorts by its column. "
             "CVC counts the "
             "folds won. {}The adjusted p is the likelihood-ratio test’s, times the combinations of the "
             "order. Models in one "
             "proxy group have linked variants and are one signal; the group is named after its first rank.",
             findings.results.p_value ? "The permutation p is family-wise within the order. " : ""));
  for (const OrderResult& order : findings.results.orders) lists += top_list(order);
  return lists;
}

}  // namespace episweep::report
