#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "fit/risk_model.hpp"
#include "schedule/task.hpp"
#include "store/identity.hpp"

namespace episweep {

// A job or a shard, as far as it has come.
struct Checkpoint {
  JobIdentity identity;
  RiskModel risk;  // exp and log differ between machines, so a job is fitted only once
  JobState state = {};
  bool finished = false;
};

struct WorkRequest {
  Appetite appetite;
  std::optional<TaskResult> result;  // of the worker's last task
};

struct RankFailure {
  std::string message;
  bool is_bad_input = false;
};

// What a rank tells rank 0. Its identity is answered with the RiskModel, and a request with a Task.
using RankMessage = std::variant<JobIdentity, WorkRequest, RankFailure>;

// As CBOR, in the layout of docs/formats.md. For a Checkpoint, RiskModel, Task or RankMessage.
template <typename Record>
std::string encode(const Record& record);

// Throws for anything that `encode` does not give.
template <typename Record>
Record decode(std::string_view bytes);

// The job that wrote this text of a results.json; nothing if it is something else.
std::optional<JobIdentity> identity_in_results(std::istream& text);

}  // namespace episweep
