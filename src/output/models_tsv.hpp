#pragma once

#include <string>

#include "episweep/results.hpp"

namespace episweep {

// The text of models.tsv: each order's top list, and its best model if that is not in the list.
std::string models_tsv(const Results& results);

}  // namespace episweep
