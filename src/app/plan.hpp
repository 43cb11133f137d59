#pragma once

#include <string>

#include "app/job.hpp"
#include "engine/engine.hpp"

namespace episweep {

// What the job keeps and what its search would cost, for a person to read.
std::string plan(const Job& job);

// Logs ways to narrow a search that would take more than a day. A search too small for that is not timed.
void warn_if_long(const Job& job, const Engine& engine);

}  // namespace episweep
