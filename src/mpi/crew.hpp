#pragma once

#include "mpi/network.hpp"
#include "mpi/work_loop.hpp"

namespace episweep {

// Rank 0's view of the other ranks. They ask and it answers; an empty answer dismisses one.
class Crew {
 public:
  explicit Crew(Network& network) : network_(network), active_(network.size() - 1) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  // Dismisses those that are left, so that none waits for ever after an error.
  ~Crew();

  // Shares the job between `engine` and the ranks, calling `exchange` from two threads. Throws what a rank
  // reports, and an InputError for a rank that has another job.
  void work_with(Engine& engine, const Checkpoint& job, const TaskExchange& exchange);

 private:
  void serve(const Checkpoint& job, const TaskExchange& exchange, const std::stop_token& stop);
  std::string answer_to(const Parcel& parcel, const Checkpoint& job, const TaskExchange& exchange);
  void answer(int rank, std::string_view bytes);

  Network& network_;
  int active_;
  std::uint64_t tasks_done_ = 0;
};

}  // namespace episweep
