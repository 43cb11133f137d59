#include "report/page/table.hpp"

namespace episweep::report {

void Table::text(const Markup& heading, const Markup& content) {
  const Markup kind = markup(R"( class="text")");
  add(kind, heading, markup("<td{}>{}</td>", kind, content));
}

void Table::number(const Markup& heading, const Markup& content, std::optional<double> sort_key) {
  add({}, heading, markup("<td{}>{}</td>", sort_key ? markup(R"( data-key="{}")", *sort_key) : "", content));
}

void Table::add(const Markup& attributes, const Markup& heading, const Markup& field) {
  if (rows_.size() == 1) headings_ += markup(R"(<th scope="col"{}>{}</th>)", attributes, heading);
  rows_.back().fields += field;
}

Markup Table::html() const {
  if (rows_.empty()) return {};
  Markup body;
  for (const Row& row : rows_) {
    body += markup("<tr{}>{}</tr>\n", row.highlighted ? markup(R"( class="best")") : "", row.fields);
  }
  return markup(R"(<div class="scroll"><table{}><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>)",
                kind_ == Rows::sortable ? markup(R"( class="sortable")") : "", headings_, body);
}

}  // namespace episweep::report
