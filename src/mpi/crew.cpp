#include "mpi/crew.hpp"

#include <spdlog/spdlog.h>

#include <atomic>
#include <exception>
#include <thread>

#include "episweep/error.hpp"

namespace episweep {

std::string Crew::answer_to(const Parcel& parcel, const Checkpoint& job, const TaskExchange& exchange) {
  const auto message = decode<RankMessage>(parcel.bytes);
  if (const auto* request = std::get_if<WorkRequest>(&message)) {
    if (request->result) ++tasks_done_;
    const std::optional<Task> task = exchange(*request);
    return task ? encode(*task) : "";
  }
  if (const auto* failure = std::get_if<RankFailure>(&message)) {
    const std::string text = fmt::format("Rank {}: {}", parcel.sender, failure->message);
    if (failure->is_bad_input) throw InputError(text);
    throw std::runtime_error(text);
  }
  const auto& identity = std::get<JobIdentity>(message);
  if (const std::string changes = differences(identity, job.identity); !changes.empty()) {
    throw InputError(fmt::format(
        "Rank {} has another job than rank 0: it differs in {}. Give every rank the same files and settings.",
        parcel.sender, changes));
  }
  return encode(job.risk);
}

Crew::~Crew() {
  while (active_ > 0) answer(network_.receive({})->sender, "");
}

void Crew::work_with(Engine& engine, const Checkpoint& job, const TaskExchange& exchange) {
  spdlog::info("Sharing the search between {} ranks", network_.size());
  std::exception_ptr failure;
  std::atomic<bool> failed = false;
  // In a thread of its own, so that no rank waits for the end of this one's task.
  std::jthread server([&](const std::stop_token& stop) {
    try {
      serve(job, exchange, stop);
    } catch (...) {
      failure = std::current_exception();
      failed = true;
    }
  });
  work(engine, [&](const WorkRequest& request) { return failed ? std::nullopt : exchange(request); });
  server.join();
  if (failure) std::rethrow_exception(failure);
  spdlog::info("The other ranks did {} tasks", tasks_done_);
}

void Crew::serve(const Checkpoint& job, const TaskExchange& exchange, const std::stop_token& stop) {
  while (active_ > 0 && !stop.stop_requested()) {
    const std::optional<Parcel> parcel = network_.receive(stop);
    if (!parcel) return;
    try {
      answer(parcel->sender, answer_to(*parcel, job, exchange));
    } catch (...) {
      answer(parcel->sender, "");
      throw;
    }
  }
}

void Crew::answer(int rank, std::string_view bytes) {
  network_.send(rank, bytes);
  if (bytes.empty()) --active_;
}

}  // namespace episweep
