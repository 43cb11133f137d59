#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/page/markup.hpp"

namespace episweep::report {

struct Section {
  std::string_view id;
  std::string_view heading;
  Markup body;
};

// A whole document, with its styles and script. `title` is plain text, and `opening` precedes the sections.
std::string page(std::string_view title, const Markup& opening, const std::vector<Section>& sections);

// An SVG drawing with its caption and a link that saves it as `file`.svg.
Markup figure(std::string_view file, const Markup& svg, const Markup& caption);

// Small print.
Markup note(const Markup& text);

// Shows the body when the reader asks for it.
Markup folded(const Markup& summary, const Markup& body);

// A heading and a list; empty without warnings.
Markup render_warnings(const std::vector<std::string>& warnings);

}  // namespace episweep::report
