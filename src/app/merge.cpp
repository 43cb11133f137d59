#include "app/merge.hpp"

#include <spdlog/spdlog.h>

#include "app/finish.hpp"
#include "config/run_keys.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

constexpr const char* kMovedInputs =
    "`merge` reads the shards' inputs again; if they have moved, give their places with --bfile, --pheno and "
    "the like.";

Config merged_config(Config config, const Settings& settings) {
  // The shards hold absolute paths, which the user did not type.
  transform_paths(config,
                  [](const auto& path) { return path.lexically_proximate(std::filesystem::current_path()); });
  const Config defaults;
  config.threads = defaults.threads;
  config.out = defaults.out;
  config.force = defaults.force;
  apply_settings(settings, merge_keys(config));
  return config;
}

JobInputs read_again(const Config& config) {
  try {
    return JobInputs(config);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} {}", error.what(), kMovedInputs));
  }
}

}  // namespace

Keys merge_keys(Config& config) {
  Keys keys = run_keys(config);
  std::erase_if(keys, [](const Key& key) {
    return key.member.type != ItemType::path && key.name != "threads" && key.name != "force";
  });
  return keys;
}

Results merge(const std::vector<std::filesystem::path>& directories, const Settings& settings) {
  LogRecorder log;
  Checkpoint whole = merge_shards(directories);
  const Config config = merged_config(whole.identity.config, settings);
  for (const std::filesystem::path& directory : directories)
    protect_input(directory / kShardFile, config.out);
  spdlog::info("Merging {} shard{}", directories.size(), directories.size() == 1 ? "" : "s");

  JobInputs inputs = read_again(config);
  if (const std::string changes = differences(whole.identity, inputs.identity()); !changes.empty()) {
    throw InputError(fmt::format("The shards' job differs in {}. {}", changes, kMovedInputs));
  }
  OutputDirectory out(inputs.identity(), log);
  const Job job(std::move(inputs), std::move(whole.risk));
  out.back_up_other_jobs();
  // The checkpoint identifies the files of a merge that is killed while it renames them.
  if (!out.take_earlier_work()) out.save({job.identity(), job.risk});
  return finish(job, whole.state, out);
}

}  // namespace episweep
