#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace episweep::test {

using Arguments = std::vector<std::string>;

struct Outcome {
  int status;  // -1 if a signal killed it
  std::string out;
  std::string err;
};

// A child process, which is ended with this object at the latest.
class Process {
 public:
  Process(Arguments words, const std::filesystem::path& directory);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  bool has_ended();
  void signal(int number);
  Outcome wait();

 private:
  void reap(int options);

  TempDir streams_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace episweep::test
