#include "study/study_page.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "report/page/names.hpp"
#include "report/page/page.hpp"
#include "report/page/table.hpp"
#include "study/measures.hpp"

namespace episweep::study {
namespace {

using namespace report;

constexpr std::size_t kMostMarks = 5000;  // of one measure; browsers slow down beyond that
constexpr std::size_t kOpenFigures = 6;

struct Figure {
  std::string caption;
  std::vector<Panel> panels;
};

// The factors that tell the rows apart.
std::vector<std::size_t> varying_factors(const std::vector<Row>& rows) {
  std::vector<std::size_t> factors;
  for (std::size_t factor = 0; factor < rows.front().labels.size(); ++factor) {
    const auto differs = [&](const Row& row) { return row.labels[factor] != rows.front().labels[factor]; };
    if (std::ranges::any_of(rows, differs)) factors.push_back(factor);
  }
  return factors;
}

// Scenarios that stay apart within one pool have the same labels.
bool labels_repeat(const std::vector<Row>& rows) {
  std::set<Items> seen;
  return !std::ranges::all_of(rows, [&](const Row& row) { return seen.insert(row.labels).second; });
}

std::string model_of(const Row& row) {
  return fmt::format("{}{}", counted(row.loci, "planted variant"),
                     row.finding == Finding::false_detection ? ", no effect" : "");
}

// The last factor that varies gives a figure's panels, and the others give the figures.
std::vector<Figure> arrange(const Design& design, const std::vector<Row>& rows, const Measure& measure) {
  const std::vector<std::size_t> factors = varying_factors(rows);
  const bool names_model = labels_repeat(rows);
  std::vector<Figure> figures;
  std::map<std::string, std::size_t> figure_of;
  for (const Row& row : rows) {
    Panel panel;
    for (std::size_t analysis = 0; analysis < row.tallies.size(); ++analysis)
      panel.marks.push_back(measure.mark(row, analysis));
    if (std::ranges::none_of(panel.marks, &std::optional<Mark>::has_value)) continue;
    std::string caption;
    const auto name_panel = [&](std::string title) {
      caption += caption.empty() ? panel.title : "; " + panel.title;
      panel.title = std::move(title);
    };
    if (names_model) name_panel(model_of(row));
    for (const std::size_t factor : factors)
      name_panel(fmt::format("{}: {}", design.grid.factors[factor], row.labels[factor]));
    const auto [found, is_new] = figure_of.try_emplace(caption, figures.size());
    if (is_new) figures.push_back({caption, {}});
    figures[found->second].panels.push_back(std::move(panel));
  }
  return figures;
}

Axis common_axis(const std::vector<Figure>& figures, const Measure& measure) {
  Interval range{0, measure.least_end};
  for (const Figure& plot : figures) {
    for (const Panel& panel : plot.panels) {
      for (const std::optional<Mark>& mark : panel.marks) {
        if (mark)
          range = {std::min({range.low, mark->whisker.low, mark->value}),
                   std::max({range.high, mark->whisker.high, mark->value})};
      }
    }
  }
  return number_axis(measure.heading, range.low, range.high);
}

Markup plots(const Design& design, const std::vector<Row>& rows, const Measure& measure) {
  const std::vector<Figure> figures = arrange(design, rows, measure);
  if (figures.empty()) return {};
  const Axis axis = common_axis(figures, measure);
  Items methods(design.analyses.size());
  std::ranges::transform(design.analyses, methods.begin(), &Analysis::name);
  Markup body = markup("<p>{}</p>", measure.explanation);
  for (std::size_t number = 0; const auto& [caption, panels] : figures) {
    const std::string title = caption.empty() ? measure.heading : caption;
    const Markup plot =
        figure(fmt::format("{}-{}", measure.id, ++number), dot_plot(methods, panels, axis, title), {});
    if (caption.empty()) {
      body += plot;
    } else {
      body += figures.size() <= kOpenFigures || number == 1 ? markup("<h3>{}</h3>{}", caption, plot)
                                                            : folded(caption, plot);
    }
  }
  return body;
}

Markup methods_table(const Design& design, const std::vector<Row>& rows) {
  Table table;
  for (std::size_t index = 0; const Analysis& analysis : design.analyses) {
    table.start_row();
    table.text("Method", name(analysis.name) + (design.baseline == index ? " (baseline)" : ""));
    table.text("Settings", markup("<code>{}</code>", analysis.flags()));
    table.number("Failed data sets", grouped(failures(rows, index++)));
  }
  return table.html() + note(
                            "† marks a share with failed analyses, which count as having found nothing. "
                            "replicates.tsv gives each cause.");
}

}  // namespace

std::string study_page(const Design& design, const std::vector<Row>& rows,
                       const std::vector<std::string>& warnings) {
  Markup opening =
      markup("<h1>{}, {} and {}</h1>", counted(design.grid.points.size(), "scenario"),
             counted(design.analyses.size(), "method"), counted(design.options.replicates, "replicate"));
  opening += markup("<p>Every method analysed the same simulated data sets, from seed {}. {}</p>",
                    design.options.seed,
                    rows.size() < design.grid.points.size()
                        ? "The plots pool scenarios, as pooled.tsv does; summary.tsv has each scenario."
                        : "summary.tsv has the figures in full.");
  const std::vector<Row> shown(rows.begin(),
                               rows.begin() + std::min(rows.size(), kMostMarks / design.analyses.size()));
  if (shown.size() < rows.size()) {
    opening += note(
        markup("Only the first {} of {} panels of each kind are drawn. Set <code>pool</code> to have fewer.",
               shown.size(), rows.size()));
  }
  const std::vector<Measure> all = measures(design);
  std::vector<Section> sections;
  sections.reserve(all.size() + 1);
  for (const Measure& measure : all)
    sections.push_back({measure.id, measure.heading, plots(design, shown, measure)});
  sections.push_back({"methods", "Methods", methods_table(design, rows)});
  return page(design.options.title, opening + render_warnings(warnings), sections);
}

}  // namespace episweep::study
