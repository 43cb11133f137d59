#pragma once

#include "report/findings.hpp"
#include "report/page/markup.hpp"

// Each function gives a figure with its caption, or nothing if there is nothing to draw.
namespace episweep::report {

// Up to order 4, and as far as the cells fit a page. The model needs its details.
Markup cell_grid(const Model& model, const Findings& findings);

// Kaplan-Meier curves of the two risk groups. The model needs its details.
Markup survival_curves(const Model& model, const Findings& findings);

Markup scores_by_order(const Findings& findings);

Markup permutation_histogram(const Findings& findings);

Markup interaction_network(const Findings& findings);

}  // namespace episweep::report
