#pragma once

#include <string>

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"
#include "episweep/results.hpp"

namespace episweep {

// The text of report.html, as docs/report.md describes it. `config` has every default resolved.
// It uses src/output's names and escapes, so the caller is a later stage than both.
std::string report_html(const Results& results, const Cohort& cohort, const Config& config);

}  // namespace episweep
