#pragma once

#include "study/design.hpp"
#include "study/json_object.hpp"

// Which keys go where in a design.
namespace episweep::study {

// Those of `simulate` and of the levels in `scenarios`.
Keys data_keys(Scenario& scenario);

// Those of `run` and of the entries in `methods`.
Keys analysis_keys(Analysis& analysis);

// Throws an InputError for a member that is none of `keys`, and says so if it belongs in another part.
Settings read_keys(const JsonObject& object, const Keys& keys);

}  // namespace episweep::study
