#pragma once

#include <functional>
#include <optional>

#include "engine/engine.hpp"
#include "store/records.hpp"

namespace episweep {

// Takes a worker's last result and gives its next task, or nothing if it should end.
using TaskExchange = std::function<std::optional<Task>(const WorkRequest&)>;

// Each worker asks for as much as suits its own speed, which balances unequal ones.
inline void work(Engine& engine, const TaskExchange& exchange) {
  std::optional<TaskResult> result;
  while (const std::optional<Task> task = exchange({engine.appetite(), std::move(result)})) {
    result = engine.run(*task);
  }
}

}  // namespace episweep
