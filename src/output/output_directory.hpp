#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "output/directory_lock.hpp"
#include "output/log.hpp"
#include "output/staged_file.hpp"
#include "store/shards.hpp"

namespace episweep {

inline constexpr const char* kResultsFile = "results.json";
inline constexpr const char* kModelsFile = "models.tsv";
inline constexpr const char* kCellsFile = "cells.tsv";
inline constexpr const char* kReportFile = "report.html";
inline constexpr const char* kDroppedSubjectsFile = "dropped_subjects.tsv";
inline constexpr const char* kDroppedVariantsFile = "dropped_variants.tsv";

struct OutputFile {
  const char* name;
  std::string content;
};

// Throws an InputError if a run into `out` would write over `input`.
void protect_input(const std::filesystem::path& input, const std::filesystem::path& out);

// The identity of an unfinished job or a shard in `out` that began with earlier defaults.
std::optional<JobIdentity> find_job_with_earlier_defaults(const std::filesystem::path& out);

// The `out` of one job. It is claimed before the search, so that no long search ends in a refusal, and the
// results that it holds stay untouched until `publish`.
class OutputDirectory {
 public:
  // Throws an InputError if `out` cannot be written, is in use, or holds files that this job may not replace.
  OutputDirectory(JobIdentity identity, LogRecorder& log);

  // What an earlier run of this job has done, if any.
  std::optional<Checkpoint> take_earlier_work() { return std::move(earlier_work_); }
  // Whether `out` holds every result of this job, and `force` does not ask for them again.
  bool is_finished() const { return is_finished_; }
  std::vector<std::string> get_warnings() const { return log_.get_warnings(); }
  // Renames the checkpoint or shard of another job. Call it once the job is known to be valid, before `save`.
  void back_up_other_jobs();
  void save(const Checkpoint& checkpoint) const;
  // Replaces all outputs, the checkpoint included, by these and the log. The last marks the set as complete.
  void publish(const std::vector<OutputFile>& files);

 private:
  std::optional<Checkpoint> load_own_work(const char* name, const JobIdentity& identity, bool may_replace);

  std::filesystem::path path_;
  DirectoryLock lock_;
  const LogRecorder& log_;
  std::vector<std::filesystem::path> other_jobs_files_;
  bool is_finished_ = false;
  std::optional<Checkpoint> earlier_work_;
  std::shared_ptr<StagedFile> log_file_;
};

}  // namespace episweep
