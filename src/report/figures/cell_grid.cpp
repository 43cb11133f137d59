#include <algorithm>
#include <array>

#include "report/figures/cell_bars.hpp"
#include "report/figures/figures.hpp"
#include "report/figures/grid_layout.hpp"
#include "report/page/names.hpp"
#include "report/page/page.hpp"

namespace episweep::report {
namespace {

constexpr Paint kHigh{.fill = kWarmTint, .stroke = kGrey};
constexpr Paint kLow{.fill = kCoolTint, .stroke = kGrey};
constexpr Paint kEmpty{.fill = kWhite, .stroke = kGrey};

void draw_cell(Drawing& drawing, const Box& box, const Cell& cell, const CellBars& bars) {
  if (cell.outcomes.subjects == 0) {
    drawing.rectangle(box, kEmpty);
    drawing.text(box.centre(), "empty", {.size = 10, .colour = kGrey});
    return;
  }
  drawing.rectangle(box, cell.high ? kHigh : kLow);
  drawing.text({box.x + 4, box.y + 9}, cell.high ? "High" : "Low",
               {.anchor = Anchor::start, .size = 10, .bold = cell.high});
  drawing.text({box.right() - 4, box.y + 9}, fmt::format("n={}", cell.outcomes.subjects),
               {.anchor = Anchor::end, .size = 10});
  bars.draw(drawing, {box.x + 5, box.y + 18, box.width - 10, box.height - 23}, cell.outcomes);
}

// Labels `span`, above the grid or to its left. Outwards, lines of genotypes and of names alternate.
void draw_label(Drawing& drawing, const Box& span, bool at_left, int line, std::string_view text) {
  const bool is_name = line % 2 == 1;
  const Font font{.size = is_name ? 13.0 : 12.0, .bold = is_name, .upwards = at_left && text.size() > 2};
  const double offset = (line + 0.55) * GridLayout::kLabelBand;
  const Point at =
      at_left ? Point{span.x - offset, span.centre().y} : Point{span.centre().x, span.y - offset};
  drawing.text(at, fitted(text, (at_left ? span.height : span.width) - 4, font), font);
}

Box joined(const Box& first, const Box& last) {
  return {first.x, first.y, last.right() - first.x, last.bottom() - first.y};
}

// The variants that run in one direction: `inner` within a panel, and the one two places on over the panels.
void draw_labels(Drawing& drawing, const GridLayout& layout, const Model& model, int inner) {
  const std::vector<VariantDetails>& variants = model.details->variants;
  const int outer = inner + 2;
  const bool at_left = inner == 1;
  const auto panel = [&](int index) { return at_left ? layout.panel(0, index) : layout.panel(index, 0); };
  const int panels = outer < order_of(model) ? static_cast<int>(variants[outer].genotypes.size()) : 1;
  for (int index = 0; index < panels; ++index) {
    std::array<int, GridLayout::kAxes> place{};
    place.at(outer) = index;
    for (const std::string& genotype : variants[inner].genotypes) {
      draw_label(drawing, layout.cell(place), at_left, 0, genotype);
      ++place.at(inner);
    }
    draw_label(drawing, panel(index), at_left, 1, model.variants[inner]);
    if (outer < order_of(model))
      draw_label(drawing, panel(index), at_left, 2, variants[outer].genotypes[index]);
  }
  if (outer < order_of(model)) {
    draw_label(drawing, joined(panel(0), panel(panels - 1)), at_left, 3, model.variants[outer]);
  }
}

Markup caption(const Model& model, const Findings& findings) {
  const ModelDetails& details = *model.details;
  Markup text = markup("The cells of {}, labelled on all subjects. ", names(model.variants));
  const int cases = details.high.outcomes.cases + details.low.outcomes.cases;
  const int controls = details.high.outcomes.controls() + details.low.outcomes.controls();
  if (findings.config.method == Method::mdr) {
    text += markup("A cell is high risk if its ratio of cases to controls reaches that of all cells, {}:{}.",
                   grouped(cases), grouped(controls));
  } else if (findings.kind() == TraitKind::survival) {
    text += "High risk means earlier events. Expected events are those of the log-rank test.";
  } else if (findings.kind() == TraitKind::quantitative) {
    text +=
        "High means larger values. Bars start at the mean of the cells that have one; the smallest cells "
        "withhold theirs.";
  } else {
    text += "High risk means more cases than the null model predicts.";
  }
  if (findings.has_covariates())
    text += " Labels allow for the covariates and bars do not, so the two can disagree.";
  if (findings.config.missing == MissingPolicy::em && model.typed < findings.results.samples) {
    text +=
        " Bars count fully typed subjects, while labels also use the partly typed ones that EM shares out.";
  }
  return text;
}

}  // namespace

Markup cell_grid(const Model& model, const Findings& findings) {
  const ModelDetails& details = *model.details;
  const GridLayout layout(details.variants);
  if (!layout.fits_a_page()) return {};

  Drawing drawing;
  const CellBars bars(details.cells, findings.kind());
  std::vector<LegendEntry> legend = bars.legend();
  const bool is_risk = findings.kind() != TraitKind::quantitative;
  legend.push_back({is_risk ? "High risk" : "High", kHigh});
  legend.push_back({is_risk ? "Low risk" : "Low", kLow});
  draw_legend(drawing, {layout.panel(0, 0).x, 14}, legend);
  for (const Cell& cell : details.cells) draw_cell(drawing, layout.cell(cell.levels), cell, bars);
  for (int inner = 0; inner < std::min(order_of(model), 2); ++inner)
    draw_labels(drawing, layout, model, inner);

  std::string title = "MDR cells";
  for (const std::string& variant : model.variants) title += ", " + shortened(variant);
  return figure(fmt::format("cells-order-{}", order_of(model)), drawing.svg(title), caption(model, findings));
}

}  // namespace episweep::report
