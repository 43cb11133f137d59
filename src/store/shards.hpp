#pragma once

#include <filesystem>
#include <span>

#include "store/records.hpp"

namespace episweep {

inline constexpr const char* kCheckpointFile = "checkpoint.bin";
inline constexpr const char* kShardFile = "shard.bin";  // the last checkpoint of a shard

// The whole job, from the `out` of each of its one or more shards. Throws an InputError that names any shard
// that is missing, repeated, unfinished or from another job.
Checkpoint merge_shards(std::span<const std::filesystem::path> directories);

}  // namespace episweep
