#include "output/directory_lock.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "episweep/error.hpp"
#include "output/staged_file.hpp"

namespace episweep {

namespace fs = std::filesystem;

// NFS shares a lock between machines only for a file that is open for writing.
DirectoryLock::DirectoryLock(const fs::path& directory) : file_(directory / ".episweep.lock") {
  std::error_code error;
  created_directory_ = fs::create_directories(directory, error);
  if (error) throw_cannot_create(directory, error);
  descriptor_ = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw_cannot_create(file_, {errno, std::generic_category()});

  const int lock_error = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
  struct stat opened{};
  struct stat named{};
  // A run that ended since `open` has removed this file, and a third may hold its successor. The link count
  // does not show that on NFS, which only renames a file that is open.
  if (lock_error == EWOULDBLOCK || fstat(descriptor_, &opened) != 0 || stat(file_.c_str(), &named) != 0 ||
      opened.st_ino != named.st_ino) {
    close(descriptor_);
    throw InputError(fmt::format("{} is in use by another run. Wait for it to end, or choose another `out`.",
                                 directory.string()));
  }
  if (lock_error != 0) {
    spdlog::warn("Cannot lock {}: {}. Make sure that no other run uses it.", directory.string(),
                 std::strerror(lock_error));
  }
}

DirectoryLock::~DirectoryLock() {
  unlink(file_.c_str());
  close(descriptor_);
  if (created_directory_) rmdir(file_.parent_path().c_str());
}

}  // namespace episweep
