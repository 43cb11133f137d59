#pragma once

#include <filesystem>
#include <span>

// The overwrite policy of every command:
// 1. An input or a directory is never replaced.
// 2. A file that the job cannot identify as its own is replaced only with `force`.
// 3. Another job's stored work is renamed, never deleted.
// 4. Nothing is replaced or renamed before the new job is known to be valid.
namespace episweep {

inline constexpr const char* kStudyJournalFile = "study.journal";

// Throws an InputError if writing `output` would break rule 1 or 2.
void check_overwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs,
                     bool may_replace);

// Renames `file`, if it exists, to the first unused one of NAME.replaced, NAME.replaced.2 and so on.
void back_up_file(const std::filesystem::path& file);

}  // namespace episweep
