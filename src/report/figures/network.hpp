#pragma once

#include <array>
#include <string>
#include <vector>

#include "episweep/results.hpp"

namespace episweep::report {

// The variants of the leading models, and the pairs that share one of those models.
struct Network {
  static constexpr std::size_t kMostNodes = 12;

  struct Node {
    std::string name;
    double information;
  };
  struct Edge {
    std::array<std::size_t, 2> ends;  // ascending
    double gain;
  };

  // Takes whole models for as long as they fit: the best, then each order's best, then rank by rank. Proxies
  // of a better model are passed over, since they would repeat its signal.
  explicit Network(const Results& results);

  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

}  // namespace episweep::report
