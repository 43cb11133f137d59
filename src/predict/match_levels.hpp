#pragma once

#include <vector>

#include "cohort/variable.hpp"
#include "predict/stored_model.hpp"

namespace episweep {

inline constexpr int kNoLevel = -1;

// For each of the variable's states, the stored genotype that it stands for, or kNoLevel for one that the
// search never saw and for a missing call that the policy leaves missing. Throws an InputError unless the two
// codings can be matched safely; docs/predict.md gives the rules.
std::vector<int> match_levels(const StoredVariant& stored, const Variable& variable, MissingPolicy policy);

}  // namespace episweep
