#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cohort/cohort.hpp"

namespace episweep {

// Each of these logs a step and adds it to the cohort's record. If the step leaves nothing, they throw an
// InputError that ends in the remedy.

// For variants that never entered the cohort, out of `before`.
void record_variants(Cohort& cohort, Dropped step, std::size_t before, std::string_view remedy);

// For a cohort that has only its IDs yet. Returns the positions that are kept.
std::vector<int> drop_ids(Cohort& cohort, std::string reason, std::string_view remedy,
                          const std::function<bool(int)>& unwanted);

void drop_subjects(Cohort& cohort, std::string reason, std::string_view remedy,
                   const std::function<bool(int)>& unwanted);
void drop_variables(Cohort& cohort, std::string reason, std::string_view remedy,
                    const std::function<bool(int)>& unwanted);

}  // namespace episweep
