#pragma once

#include <vector>

#include "app/job.hpp"
#include "output/output_directory.hpp"
#include "schedule/state.hpp"

namespace episweep {

// Turns the state of a whole, finished job into its results, and publishes them with any other `files`.
Results finish(const Job& job, const JobState& state, OutputDirectory& out,
               std::vector<OutputFile> files = {});

}  // namespace episweep
