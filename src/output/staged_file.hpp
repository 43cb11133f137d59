#pragma once

#include <zlib.h>

#include <filesystem>
#include <string_view>
#include <system_error>
#include <vector>

namespace episweep {

// A full disk is a failure; any other reason is an InputError.
[[noreturn]] void throw_cannot_create(const std::filesystem::path& path, std::error_code error);

// A file that is written under a temporary name, so that its own name never holds a part of it.
// It is compressed if the name ends in .gz, and removed unless it is published.
class StagedFile {
 public:
  // Creates missing directories. Throws an InputError if nothing can be written there.
  explicit StagedFile(std::filesystem::path path);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  static std::filesystem::path staging_path(std::filesystem::path path) { return path += ".partial"; }
  // Throws an InputError if writing `path` would destroy `input`.
  static void refuse_to_replace(const std::filesystem::path& input, const std::filesystem::path& path);

  void write(std::string_view bytes);
  void flush();

  // Gives the files their names, once all are complete and on the disk. The last of several marks a finished
  // set: its predecessor is removed first, so it never stands beside files of another set.
  static void publish(const std::vector<StagedFile*>& files);

 private:
  void check(bool succeeded) const;
  void close();

  std::filesystem::path path_;
  gzFile file_ = nullptr;
};

}  // namespace episweep
