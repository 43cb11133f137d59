#include "output/log.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <mutex>
#include <string>

#include "output/safe_text.hpp"

namespace episweep {
namespace {

// Messages quote the user's files, so they are made harmless here, in one place.
class PrintableMessage : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& message, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    line.append(printable({message.payload.data(), message.payload.size()}));
  }
  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<PrintableMessage>();
  }
};

std::unique_ptr<spdlog::formatter> line_format(const std::string& time_pattern) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>();
  formatter->add_flag<PrintableMessage>('v').set_pattern(time_pattern + " %^%l%$: %v");
  return formatter;
}

}  // namespace

void log_to_stderr() {
  spdlog::set_default_logger(spdlog::stderr_color_mt("episweep"));
  spdlog::set_formatter(line_format("%T"));
}

class LogRecorder::Sink : public spdlog::sinks::base_sink<std::mutex> {
 public:
  Sink() : base_sink(line_format("%Y-%m-%d %T")) {}

  void continue_in(const std::shared_ptr<StagedFile>& file) {
    const std::scoped_lock lock(mutex_);
    file_ = file;
    flush_();
  }

  std::vector<std::string> get_warnings() {
    const std::scoped_lock lock(mutex_);
    return warnings_;
  }

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    if (message.level == spdlog::level::warn)
      warnings_.push_back(printable({message.payload.data(), message.payload.size()}));
    formatter_->format(message, pending_);
    flush_();
  }

  void flush_() override {
    if (const std::shared_ptr<StagedFile> file = file_.lock()) {
      file->write({pending_.data(), pending_.size()});
      pending_.clear();
      file->flush();
    }
  }

  std::vector<std::string> warnings_;
  spdlog::memory_buf_t pending_;
  std::weak_ptr<StagedFile> file_;
};

LogRecorder::LogRecorder() : sink_(std::make_shared<Sink>()) {
  spdlog::default_logger()->sinks().push_back(sink_);
}

LogRecorder::~LogRecorder() { std::erase(spdlog::default_logger()->sinks(), sink_); }

std::vector<std::string> LogRecorder::get_warnings() const { return sink_->get_warnings(); }

void LogRecorder::continue_in(const std::shared_ptr<StagedFile>& file) { sink_->continue_in(file); }

}  // namespace episweep
