#pragma once

#include <memory>
#include <string>
#include <vector>

#include "output/staged_file.hpp"

namespace episweep {

// Sends the default logger to standard error.
void log_to_stderr();

// Records what the default logger gets while this object lives: in memory until there is a file for it.
class LogRecorder {
 public:
  LogRecorder();
  LogRecorder(const LogRecorder&) = delete;
  LogRecorder& operator=(const LogRecorder&) = delete;
  ~LogRecorder();

  // Writes the lines so far, and then each as it comes, for as long as the file lives.
  void continue_in(const std::shared_ptr<StagedFile>& file);

  // The text of each warning so far, escaped as in the log.
  std::vector<std::string> get_warnings() const;

 private:
  class Sink;
  std::shared_ptr<Sink> sink_;
};

}  // namespace episweep
