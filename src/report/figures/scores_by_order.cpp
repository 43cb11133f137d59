#include <algorithm>

#include "report/figures/figures.hpp"
#include "report/page/page.hpp"
#include "report/svg/plot.hpp"

namespace episweep::report {
namespace {

constexpr Paint kTraining{.stroke = kCool, .width = 1.6, .dashed = true};
constexpr Paint kHeldOut{.stroke = kWarm, .width = 2.2};
constexpr Paint kChance{.stroke = kGrey, .dashed = true};

void draw_scores(Drawing& drawing, const Axis& order_axis, const Findings& findings) {
  const std::vector<OrderResult>& orders = findings.results.orders;
  const double chance = findings.score().chance;
  std::vector<double> values = {chance};
  for (const OrderResult& order : orders) values.insert(values.end(), {order.cv_train, order.cv_test});
  const auto [low, high] = std::ranges::minmax(values);
  const Plot plot{
      {68, 40, 320, 220}, order_axis, number_axis(std::string(findings.score().label), low, high)};
  plot.draw_axes(drawing);
  drawing.line({plot.at(plot.x.low, chance), plot.at(plot.x.high, chance)}, kChance);

  const auto draw_series = [&](double OrderResult::* score, const Paint& paint) {
    std::vector<Point> points(orders.size());
    for (std::size_t i = 0; i < orders.size(); ++i) points[i] = plot.at(i, orders[i].*score);
    drawing.line(points, paint);
    const Paint dot{.fill = paint.dashed ? kWhite : paint.stroke, .stroke = paint.stroke, .width = 1.6};
    for (const Point& point : points) drawing.circle(point, paint.dashed ? 5 : 3.5, dot);
  };
  draw_series(&OrderResult::cv_train, kTraining);
  draw_series(&OrderResult::cv_test, kHeldOut);
  draw_legend(drawing, {plot.box.x, 14},
              {{"Training", kTraining}, {"Held out", kHeldOut}, {"Chance", kChance}});
}

void draw_consistency(Drawing& drawing, const Axis& order_axis, const Findings& findings) {
  const std::vector<OrderResult>& orders = findings.results.orders;
  const std::size_t folds = orders.front().fold_winners.size();
  const Plot plot{{476, 40, 240, 220},
                  order_axis,
                  number_axis(fmt::format("Folds won, of {} (CVC)", folds), 0, folds, 1)};
  plot.draw_axes(drawing);
  const double half_width = std::min(0.3, 0.1 * orders.size());
  for (std::size_t i = 0; i < orders.size(); ++i) {
    const Box bar = plot.bar(i - half_width, i + half_width, orders[i].best.cvc);
    drawing.rectangle(bar,
                      {.fill = &orders[i] == &findings.best_order() ? kInk : kLightGrey, .stroke = kInk});
    drawing.text({bar.centre().x, bar.y - 9}, fmt::to_string(orders[i].best.cvc));
  }
}

}  // namespace

Markup scores_by_order(const Findings& findings) {
  std::vector<std::string> labels(findings.results.orders.size());
  std::ranges::transform(findings.results.orders, labels.begin(),
                         [](const OrderResult& order) { return fmt::to_string(order.order); });
  const Axis order_axis = category_axis("Order", labels);
  Drawing drawing;
  draw_scores(drawing, order_axis, findings);
  draw_consistency(drawing, order_axis, findings);
  return figure(
      "scores-by-order", drawing.svg("Scores and cross-validation consistency by order"),
      "Left: the scores of the folds’ winners. Training scores rise with the order even in noise; the "
      "held-out score chooses the order. Right: the folds that each order’s best model won, with the "
      "chosen order in black.");
}

}  // namespace episweep::report
