#pragma once

#include "engine/conclusion.hpp"
#include "engine/engine.hpp"

namespace episweep::test {

// The whole of an unsharded job. `stages` gets what each task reports.
inline Results search(const Problem& problem, const Config& config, std::vector<Stage>* stages = nullptr) {
  Engine engine(problem, config);
  Schedule schedule(problem, config);
  while (const std::optional<Task> task = schedule.take(engine.appetite())) {
    const Stage stage = schedule.complete(engine.run(*task));
    if (stages != nullptr) stages->push_back(stage);
  }
  return conclude(problem, config, schedule.state());
}

}  // namespace episweep::test
