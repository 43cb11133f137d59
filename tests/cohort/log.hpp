#pragma once

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <memory>
#include <sstream>
#include <string>

namespace episweep::test {

// Collects what is logged while it lives.
class Log {
 public:
  Log() {
    spdlog::default_logger()->sinks().push_back(std::make_shared<spdlog::sinks::ostream_sink_st>(text_));
  }
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log() { spdlog::default_logger()->sinks().pop_back(); }

  std::string text() const { return text_.str(); }

 private:
  std::ostringstream text_;
};

}  // namespace episweep::test
