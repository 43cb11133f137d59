#include "report/figures/network.hpp"

#include <algorithm>

namespace episweep::report {
namespace {

constexpr int kDeepestRank = 20;

void add_if_it_fits(Network& network, const Model& model) {
  if (!model.details || model.variants.size() < 2) return;
  std::vector<Network::Node> nodes = network.nodes;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < model.variants.size(); ++i) {
    places.push_back(std::ranges::find(nodes, model.variants[i], &Network::Node::name) - nodes.begin());
    if (places[i] == nodes.size())
      nodes.push_back({model.variants[i], model.details->variants[i].information});
  }
  if (nodes.size() > Network::kMostNodes) return;
  network.nodes = nodes;
  for (const PairDetails& pair : model.details->pairs) {
    std::array ends = {places[pair.variants[0]], places[pair.variants[1]]};
    std::ranges::sort(ends);
    if (!std::ranges::contains(network.edges, ends, &Network::Edge::ends)) {
      network.edges.push_back({ends, pair.information_gain});
    }
  }
}

}  // namespace

Network::Network(const Results& results) {
  add_if_it_fits(*this, results.best);
  for (const OrderResult& order : results.orders) add_if_it_fits(*this, order.best);
  for (int rank = 1; rank <= kDeepestRank; ++rank) {
    for (const OrderResult& order : results.orders) {
      if (rank > std::ssize(order.top)) continue;
      const Model& model = order.top[rank - 1];
      if (model.details && model.details->proxy_group.value_or(rank) == rank) add_if_it_fits(*this, model);
    }
  }
}

}  // namespace episweep::report
