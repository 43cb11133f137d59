#include "output/output_directory.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <deque>
#include <fstream>
#include <utility>

#include "config/run_keys.hpp"
#include "episweep/error.hpp"
#include "output/overwrite.hpp"
#include "output/results_json.hpp"
#include "store/checkpoint_file.hpp"

namespace episweep {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLogFile = "run.log";

constexpr std::array kOutputs = {kResultsFile,         kShardFile,           kCheckpointFile,
                                 kModelsFile,          kCellsFile,           kReportFile,
                                 kDroppedSubjectsFile, kDroppedVariantsFile, kLogFile};

[[noreturn]] void refuse_other_job(const fs::path& file, const std::string& changes) {
  throw InputError(
      fmt::format("{} is from another job{}{}. Choose another `out`, or replace it with --force.",
                  file.string(), changes.empty() ? "" : ", which differs in ", changes));
}

// Without stored work, only results.json says whose the other files are. Returns whether it is this job's.
bool check_earlier_results(const JobIdentity& identity) {
  const fs::path results = identity.config.out / kResultsFile;
  if (!fs::exists(results)) return false;
  if (stored_fingerprint(results) == fingerprint(identity)) return true;
  std::ifstream text(results);
  const std::optional<JobIdentity> theirs = identity_in_results(text);
  refuse_other_job(results, theirs ? differences(*theirs, identity) : "");
}

// The fingerprint leaves out what only describes the results, such as the variants' positions. Results with
// other defaults hold other details.
bool are_results_current(const Config& config) {
  const fs::path results = config.out / kResultsFile;
  std::ifstream text(results);
  const std::optional<JobIdentity> stored = identity_in_results(text);
  if (!stored || stored->config.defaults_version != config.defaults_version) return false;
  Config listed = config;
  std::vector<fs::path> inputs = list_input_paths(run_keys(listed));
  for (const fs::path& prefix : config.bfile) inputs.emplace_back(prefix.string() + ".bim");
  if (!config.table.empty()) inputs.push_back(fs::path(config.table).replace_extension(".map"));
  return std::ranges::none_of(inputs, [&](const fs::path& input) {
    return fs::exists(input) && fs::last_write_time(input) >= fs::last_write_time(results);
  });
}

}  // namespace

void protect_input(const fs::path& input, const fs::path& out) {
  for (const char* name : kOutputs) check_overwrite(out / name, {&input, 1}, /*may_replace=*/true);
}

std::optional<JobIdentity> find_job_with_earlier_defaults(const fs::path& out) {
  for (const char* name : {kCheckpointFile, kShardFile}) {
    try {
      JobIdentity identity = read_checkpoint(out / name).identity;
      if (identity.config.defaults_version < kDefaultsVersion) return identity;
    } catch (const InputError&) {
      continue;  // absent, or OutputDirectory reports the damage
    }
  }
  return std::nullopt;
}

OutputDirectory::OutputDirectory(JobIdentity identity, LogRecorder& log)
    : path_(identity.config.out), lock_(path_), log_(log) {
  // No output has a PLINK file's extension, so the files behind a prefix are safe.
  for (const fs::path& input : list_input_paths(run_keys(identity.config))) protect_input(input, path_);
  earlier_work_ = load_own_work(kCheckpointFile, identity, identity.config.force);
  // The run that saved this job's checkpoint was already allowed to replace the rest.
  const bool may_replace = identity.config.force || earlier_work_;
  if (auto shard = load_own_work(kShardFile, identity, may_replace)) earlier_work_ = std::move(shard);
  if (!may_replace && !earlier_work_) {
    const bool has_own_results = check_earlier_results(identity);
    for (const char* name : kOutputs) check_overwrite(path_ / name, {}, has_own_results);
    check_overwrite(path_ / kStudyJournalFile, {}, has_own_results);  // a study writes report.html too
    is_finished_ = has_own_results && !identity.config.shard.named && are_results_current(identity.config) &&
                   std::ranges::all_of(kOutputs, [&](std::string_view name) {
                     return name == kShardFile || name == kCheckpointFile || fs::exists(path_ / name);
                   });
  }
  log_file_ = std::make_shared<StagedFile>(path_ / kLogFile);
  log.continue_in(log_file_);
}

std::optional<Checkpoint> OutputDirectory::load_own_work(const char* name, const JobIdentity& identity,
                                                         bool may_replace) {
  const fs::path file = path_ / name;
  if (!fs::exists(file)) return std::nullopt;
  try {
    Checkpoint work = read_checkpoint(file);
    if (const std::string changes = differences(work.identity, identity); !changes.empty()) {
      refuse_other_job(file, changes);
    }
    return work;
  } catch (const InputError&) {
    if (!may_replace) throw;
    other_jobs_files_.push_back(file);
    return std::nullopt;
  }
}

void OutputDirectory::back_up_other_jobs() {
  for (const fs::path& file : std::exchange(other_jobs_files_, {})) back_up_file(file);
}

void OutputDirectory::save(const Checkpoint& checkpoint) const {
  StagedFile file(path_ / kCheckpointFile);
  file.write(checkpoint_bytes(checkpoint));
  StagedFile::publish({&file});
}

void OutputDirectory::publish(const std::vector<OutputFile>& files) {
  const std::shared_ptr<StagedFile> log_file = std::move(log_file_);  // its end here stops the recording
  std::deque<StagedFile> staged;
  std::vector<StagedFile*> all = {log_file.get()};
  std::vector<std::string_view> obsolete(kOutputs.begin(), kOutputs.end());
  std::erase(obsolete, kLogFile);
  for (const auto& [name, content] : files) {
    all.push_back(&staged.emplace_back(path_ / name));
    staged.back().write(content);
    std::erase(obsolete, name);
  }
  StagedFile::publish(all);
  for (const std::string_view name : obsolete) {
    fs::remove(path_ / name);
    fs::remove(StagedFile::staging_path(path_ / name));
  }
}

}  // namespace episweep
