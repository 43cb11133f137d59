#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "search/backend.hpp"
#include "search/problem.hpp"
#include "support/random_study.hpp"

namespace episweep::test {

// One way to run a backend. Each test program defines its own list, and all run the same test bodies.
struct Platform {
  std::string name;
  std::function<std::unique_ptr<Backend>(const Problem&, int order, bool prune)> make_backend;
  int threads = 1;
  std::string unavailable_because = {};
  std::vector<Statistic> statistics = {kStatistics.begin(), kStatistics.end()};
};

std::vector<Platform> platforms();

}  // namespace episweep::test
