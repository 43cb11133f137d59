#pragma once

#include <filesystem>

namespace episweep {

// Keeps other processes out of a directory. The kernel lets go of it when this one dies.
class DirectoryLock {
 public:
  // Creates the directory, and removes it at the end if it stayed empty. Throws an InputError if it is in use
  // or cannot be written.
  explicit DirectoryLock(const std::filesystem::path& directory);
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock();

 private:
  std::filesystem::path file_;
  bool created_directory_ = false;
  int descriptor_ = -1;
};

}  // namespace episweep
