#include "study/workers.hpp"

#include <spdlog/sinks/dist_sink.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace episweep::study {
namespace {

// Passes on only the messages of the thread that made it, and so needs no lock.
class OwnThreadSink : public spdlog::sinks::dist_sink_st {
 public:
  using dist_sink::dist_sink;

 protected:
  void sink_it_(const spdlog::details::log_msg& message) override {
    if (std::this_thread::get_id() == owner_) dist_sink::sink_it_(message);
  }

 private:
  std::thread::id owner_ = std::this_thread::get_id();
};

// A million searches would bury the log.
struct OthersMuted {
  OthersMuted() { spdlog::default_logger()->sinks() = {std::make_shared<OwnThreadSink>(sinks)}; }
  OthersMuted(const OthersMuted&) = delete;
  OthersMuted& operator=(const OthersMuted&) = delete;
  ~OthersMuted() { spdlog::default_logger()->sinks().swap(sinks); }

  std::vector<spdlog::sink_ptr> sinks = spdlog::default_logger()->sinks();
};

struct StopOnExit {
  ~StopOnExit() { stopped = true; }

  std::atomic<bool>& stopped;
};

}  // namespace

// The threads are not TBB's, whose number each search sets to one for the whole process.
void share_out(std::size_t count, int threads, std::chrono::milliseconds pause,
               const std::function<void(std::size_t)>& work,
               const std::function<void(std::span<const std::size_t>)>& collect) {
  const OthersMuted muted;
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> stopped = false;
  std::mutex mutex;
  std::vector<std::size_t> finished;
  const auto work_on = [&] {
    const StopOnExit stop{stopped};
    while (!stopped) {
      const std::size_t number = next++;
      if (number >= count) return;
      work(number);
      const std::scoped_lock lock(mutex);
      finished.push_back(number);
    }
  };
  const auto take_finished = [&] {
    const std::scoped_lock lock(mutex);
    return std::exchange(finished, {});
  };

  std::vector<std::future<void>> workers(std::min<std::size_t>(threads, count));
  const StopOnExit stop{stopped};  // ends before the futures, which wait for their threads
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work_on);
  for (const std::future<void>& worker : workers) {
    while (worker.wait_for(pause) == std::future_status::timeout) collect(take_finished());
  }
  collect(take_finished());
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace episweep::study
