#include <algorithm>

#include "report/figures/at_risk.hpp"
#include "report/figures/figures.hpp"
#include "report/page/names.hpp"
#include "report/page/page.hpp"
#include "report/svg/plot.hpp"

namespace episweep::report {
namespace {

std::vector<Point> staircase(const Plot& plot, const std::vector<SurvivalStep>& curve) {
  std::vector<Point> corners = {plot.at(0, 1)};
  for (const SurvivalStep& step : curve) {
    const Point after = plot.at(step.time, step.survival);
    corners.push_back({after.x, corners.back().y});
    corners.push_back(after);
  }
  return corners;
}

void draw_numbers_at_risk(Drawing& drawing, const Plot& plot, const AtRisk& at_risk) {
  constexpr double kLeft = 2;
  constexpr double kRowHeight = 17;
  double y = plot.box.bottom() + 54;
  drawing.text({kLeft, y}, "At risk", {.anchor = Anchor::start, .bold = true});
  for (const bool high : {true, false}) {
    y += kRowHeight;
    const char* const colour = high ? kWarm : kCool;
    drawing.text({kLeft, y}, high ? "High" : "Low", {.anchor = Anchor::start, .colour = colour});
    for (const Tick& tick : plot.x.ticks)
      drawing.text({plot.at(tick.value, 0).x, y}, fmt::to_string(at_risk.count(high, tick.value)),
                   {.colour = colour});
  }
}

}  // namespace

Markup survival_curves(const Model& model, const Findings& findings) {
  const RiskGroup& high = model.details->high;
  const RiskGroup& low = model.details->low;
  if (high.curve.empty() && low.curve.empty()) return {};

  const auto end_of = [](const RiskGroup& group) {
    return group.curve.empty() ? 0 : group.curve.back().time;
  };
  const Plot plot{{68, 54, 480, 270},
                  number_axis(findings.cohort.phenotype.name, 0, std::max(end_of(high), end_of(low))),
                  number_axis("Share without an event", 0, 1)};
  Drawing drawing;
  plot.draw_axes(drawing);
  const auto draw_group = [&](const RiskGroup& group, const char* label, double legend_y,
                              const Paint& paint) {
    drawing.line(staircase(plot, group.curve), paint);
    draw_legend(drawing, {plot.box.x, legend_y},
                {{fmt::format("{} risk: {}, {}", label, counted(group.outcomes.subjects, "subject"),
                              counted(group.outcomes.cases, "event")),
                  paint}});
  };
  draw_group(high, "High", 14, {.stroke = kWarm, .width = 2.2});
  draw_group(low, "Low", 33, {.stroke = kCool, .width = 2, .dashed = true});
  draw_numbers_at_risk(drawing, plot, AtRisk(model, findings.cohort));
  return figure(
      fmt::format("survival-order-{}", order_of(model)), drawing.svg("Kaplan-Meier curves by risk group"),
      markup("Kaplan-Meier curves of the two risk groups{}. The same subjects chose the groups, so the "
             "curves part even in noise, and an ordinary log-rank p-value would mislead.",
             findings.has_covariates() ? ", not adjusted for the covariates" : ""));
}

}  // namespace episweep::report
