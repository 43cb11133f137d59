#include "report/page/page.hpp"

#include "report/page/assets.hpp"
#include "report/page/names.hpp"

namespace episweep::report {

std::string page(std::string_view title, const Markup& opening, const std::vector<Section>& sections) {
  Markup links;
  Markup body;
  for (const Section& section : sections) {
    if (section.body.empty()) continue;
    links += markup(R"(<a href="#{}">{}</a> )", section.id, section.heading);
    body +=
        markup("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", section.id, section.heading, section.body);
  }
  return fmt::format(fmt::runtime(kTemplate), fmt::arg("title", Markup(title).source()),
                     fmt::arg("style", kStyle), fmt::arg("script", kScript),
                     fmt::arg("opening", opening.source()), fmt::arg("links", links.source()),
                     fmt::arg("sections", body.source()), fmt::arg("longest_name", kLongestName));
}

Markup figure(std::string_view file, const Markup& svg, const Markup& caption) {
  return markup(R"(<figure>{}<figcaption>{} )"
                R"(<a download="{}.svg" hidden>Save as SVG</a></figcaption></figure>)",
                svg, caption, file);
}

Markup note(const Markup& text) { return markup(R"(<p class="note">{}</p>)", text); }

Markup folded(const Markup& summary, const Markup& body) {
  return markup("<details><summary>{}</summary>{}</details>", summary, body);
}

Markup render_warnings(const std::vector<std::string>& warnings) {
  Markup items;
  for (const std::string& warning : warnings) items += markup("<li>{}</li>\n", warning);
  return items.empty() ? items : markup("<h3>Warnings</h3><ul>{}</ul>", items);
}

}  // namespace episweep::report
