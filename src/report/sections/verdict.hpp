#pragma once

#include "output/verdict.hpp"
#include "report/findings.hpp"
#include "report/page/markup.hpp"

namespace episweep::report {

// The answer in one line, and a sentence or two on its grounds.
struct Verdict {
  Markup headline;
  Markup grounds;
  bool is_supported = false;
};

Verdict verdict(const Findings& findings);

}  // namespace episweep::report
