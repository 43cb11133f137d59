#pragma once

#include <filesystem>

#include "fit/partition.hpp"
#include "predict/new_cohort.hpp"

// Evidence that a cohort is the discovery cohort. results.json holds no subject IDs to compare.
namespace episweep {

// Whether `config` names the search's own unchanged files, and subject lists in both do not split them.
bool rereads_discovery_subjects(const Config& config, const StoredModel& model,
                                const std::filesystem::path& results_directory);

// Whether every cell has the stored counts and mean, in any row order and file format.
bool reproduces_stored_table(const StoredModel& model, const NewCohort& cohort, const Partition& table);

}  // namespace episweep
