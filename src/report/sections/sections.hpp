#pragma once

#include "report/findings.hpp"
#include "report/page/markup.hpp"

// The parts of the report, in their order on the page.
namespace episweep::report {

// The verdict, and the questions behind it.
Markup answer(const Findings& findings);

// What the answer does not show.
Markup limits(const Findings& findings);

// An order's best model: its cells, risk groups, variants and pairs.
Markup model_section(const Model& model, const Findings& findings);

// A sentence on the high group against the low one, if that effect exists.
Markup group_effect(const ModelDetails& details, const Findings& findings);

Markup orders_section(const Findings& findings);

Markup top_lists(const Findings& findings);

// What was analysed and what was filtered.
Markup data_section(const Findings& findings);

Markup null_model_section(const Findings& findings);

Markup methods_section(const Findings& findings);

}  // namespace episweep::report
