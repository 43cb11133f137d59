#pragma once

#include <optional>

#include "episweep/config.hpp"
#include "episweep/results.hpp"

namespace episweep {

class Crew;

// What the program has and a library call does not.
struct RunContext {
  bool owns_signals = false;
  bool skips_finished_job = false;  // a library call must return the results, so it repeats the search
  Crew* crew = nullptr;             // the other ranks, if any
};

// Starts or resumes a job and writes its files. One of several shards has no results, nor has a skipped job.
std::optional<Results> run_job(const Config& config, const RunContext& context);

}  // namespace episweep
