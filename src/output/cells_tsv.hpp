#pragma once

#include <string>

#include "episweep/results.hpp"

namespace episweep {

// The text of cells.tsv: a row for each cell of the models in models.tsv.
std::string cells_tsv(const Results& results);

}  // namespace episweep
