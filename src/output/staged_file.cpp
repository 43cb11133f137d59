#include "output/staged_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <utility>

#include "episweep/error.hpp"

namespace episweep {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_cannot_write(const fs::path& path, std::error_code error) {
  throw std::runtime_error(
      fmt::format("Cannot write {}: {}. Make room on that disk, then run the same command again.",
                  path.string(), error.message()));
}

// Without this, a power cut can leave a new name on an empty file. Some file systems cannot sync a directory.
bool sync_to_disk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool synced = fsync(descriptor) == 0 || errno == EINVAL;
  close(descriptor);
  return synced;
}

}  // namespace

void throw_cannot_create(const fs::path& path, std::error_code error) {
  if (error.value() == ENOSPC || error.value() == EDQUOT) throw_cannot_write(path, error);
  throw InputError(
      fmt::format("Cannot create {}: {}. Choose another `out`.", path.string(), error.message()));
}

StagedFile::StagedFile(fs::path path) : path_(std::move(path)) {
  const auto refuse = [&](const std::error_code& error) { throw_cannot_create(path_, error); };
  std::error_code error;
  if (fs::is_directory(path_, error)) refuse(std::make_error_code(std::errc::is_a_directory));
  if (fs::create_directories(fs::absolute(path_).parent_path(), error); error) refuse(error);
  fs::remove(staging_path(path_), error);  // left by a run that was killed
  file_ = gzopen(staging_path(path_).c_str(), path_.extension() == ".gz" ? "wx1" : "wxT");
  if (file_ == nullptr) refuse({errno, std::generic_category()});
}

StagedFile::~StagedFile() {
  gzclose(file_);
  std::error_code ignored;
  fs::remove(staging_path(path_), ignored);
}

void StagedFile::refuse_to_replace(const fs::path& input, const fs::path& path) {
  for (const fs::path& file : {path, staging_path(path)}) {
    if (std::error_code absent; fs::equivalent(input, file, absent)) {
      throw InputError(fmt::format("The output {} would overwrite the input {}. Choose another `out`.",
                                   file.string(), input.string()));
    }
  }
}

void StagedFile::check(bool succeeded) const {
  if (!succeeded) throw_cannot_write(path_, {errno, std::generic_category()});
}

void StagedFile::write(std::string_view bytes) {
  check(gzfwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size());
}

void StagedFile::flush() { check(gzflush(file_, Z_SYNC_FLUSH) == Z_OK); }

void StagedFile::close() {
  flush();  // unlike gzclose, it also reports an earlier failure
  check(gzclose(std::exchange(file_, nullptr)) == Z_OK);
  check(sync_to_disk(staging_path(path_)));
}

void StagedFile::publish(const std::vector<StagedFile*>& files) {
  for (StagedFile* file : files) file->close();
  const StagedFile& last = *files.back();
  if (files.size() > 1) fs::remove(last.path_);
  for (const StagedFile* file : files) fs::rename(staging_path(file->path_), file->path_);
  last.check(sync_to_disk(fs::absolute(last.path_).parent_path()));
}

}  // namespace episweep
