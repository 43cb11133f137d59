#include "store/shards.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "episweep/error.hpp"
#include "store/checkpoint_file.hpp"

namespace episweep {
namespace {

namespace fs = std::filesystem;

Checkpoint read_shard(const fs::path& directory) {
  for (const char* name : {kShardFile, kCheckpointFile}) {
    std::error_code unreachable;
    if (!fs::exists(directory / name, unreachable)) continue;
    Checkpoint shard = read_checkpoint(directory / name);
    if (shard.finished) return shard;
    const Shard& place = shard.identity.config.shard;
    throw InputError(
        fmt::format("Shard {}/{} in {} is unfinished. Wait for its run, or resume it with the same command.",
                    place.index, place.count, directory.string()));
  }
  throw InputError(fmt::format("{} holds no {}. Give the `out` directories of runs with `shard`.",
                               directory.string(), kShardFile));
}

void check_same_job(const Checkpoint& shard, const fs::path& directory, const Checkpoint& first,
                    const fs::path& first_directory) {
  JobIdentity expected = first.identity;
  if (expected.config.shard.count == shard.identity.config.shard.count) {
    expected.config.shard = shard.identity.config.shard;
  }
  if (const std::string changes = differences(shard.identity, expected); !changes.empty()) {
    throw InputError(fmt::format(
        "The shard in {} is from another job than that in {}: it differs in {}. Give the shards of one job.",
        directory.string(), first_directory.string(), changes));
  }
  if (encode(RiskModel{shard.risk.scores, {}}) != encode(RiskModel{first.risk.scores, {}})) {
    throw InputError(fmt::format(
        "The shards in {} and {} have different risk scores, because their machines round the null model "
        "differently. Run one of them again in a new `out`, with the other's program and kind of machine.",
        first_directory.string(), directory.string()));
  }
}

void check_complete(const std::map<int, fs::path>& given, int count) {
  constexpr std::size_t kMostNamed = 20;
  std::vector<std::string> missing;
  for (int index = 1; index <= count && missing.size() <= kMostNamed; ++index) {
    if (given.contains(index)) continue;
    missing.push_back(missing.size() < kMostNamed ? fmt::format("{}/{}", index, count) : "more");
  }
  if (missing.empty()) return;
  throw InputError(fmt::format("Shards are missing: {}. Give the directories of all {}.",
                               fmt::join(missing, ", "), count));
}

}  // namespace

Checkpoint merge_shards(std::span<const fs::path> directories) {
  Checkpoint whole = read_shard(directories.front());
  Shard& first = whole.identity.config.shard;
  std::map<int, fs::path> given = {{first.index, directories.front()}};
  for (const fs::path& directory : directories.subspan(1)) {
    const Checkpoint shard = read_shard(directory);
    check_same_job(shard, directory, whole, directories.front());
    if (const auto [earlier, is_new] = given.emplace(shard.identity.config.shard.index, directory); !is_new) {
      throw InputError(fmt::format("Shard {}/{} is repeated, in {} and in {}. Give each shard once.",
                                   earlier->first, first.count, earlier->second.string(),
                                   directory.string()));
    }
    whole.state.merge(shard.state);
  }
  check_complete(given, first.count);
  first = {};
  return whole;
}

}  // namespace episweep
