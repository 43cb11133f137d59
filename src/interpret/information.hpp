#pragma once

#include "episweep/details.hpp"
#include "episweep/trait_kind.hpp"

namespace episweep {

// Works out, from its cells, the information of a model, of its variants and of its pairs.
void add_information(TraitKind kind, ModelDetails& details);

}  // namespace episweep
