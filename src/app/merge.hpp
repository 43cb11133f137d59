#pragma once

#include <filesystem>
#include <vector>

#include "config/key.hpp"
#include "episweep/config.hpp"
#include "episweep/results.hpp"

namespace episweep {

// The keys that may differ from the shards': the places of the inputs, `threads`, `out` and `force`.
Keys merge_keys(Config& config);

// Writes the results of the job whose shards are in the directories. `settings` are of `merge_keys`.
Results merge(const std::vector<std::filesystem::path>& directories, const Settings& settings);

}  // namespace episweep
