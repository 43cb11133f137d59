#pragma once

#include <string>
#include <vector>

#include "study/tally.hpp"

namespace episweep::study {

// A whole HTML document, with a plot of every figure of the rows.
std::string study_page(const Design& design, const std::vector<Row>& rows,
                       const std::vector<std::string>& warnings);

}  // namespace episweep::study
