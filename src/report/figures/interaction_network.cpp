#include <algorithm>
#include <cmath>
#include <numbers>

#include "report/figures/figures.hpp"
#include "report/figures/network.hpp"
#include "report/page/numbers.hpp"
#include "report/page/page.hpp"
#include "report/svg/plot.hpp"

namespace episweep::report {
namespace {

constexpr double kLabelRoom = 150;
constexpr double kRadius = 150;
constexpr double kMiddle = kLabelRoom + kRadius + 28;
constexpr double kTop = 74;  // of the highest nodes
// How far along the strongest edges their values stand: staggered, since those edges often share a node.
constexpr std::array kLabelPlaces = {0.45, 0.62, 0.3};
constexpr Font kSmall{.size = 10.5};

Paint edge_paint(double gain, double width) {
  return {.stroke = gain < 0 ? kCool : kWarm, .width = width, .dashed = gain < 0};
}

// Half a step off the top, so that a label always has a side to go to.
Point on_circle(std::size_t node, std::size_t nodes, double radius) {
  const double angle = 2 * std::numbers::pi * (node + 0.5) / nodes;
  const double centre = kTop + kRadius * std::cos(std::numbers::pi / nodes);
  return {kMiddle + radius * std::sin(angle), centre - radius * std::cos(angle)};
}

void draw_edges(Drawing& drawing, const Network& network) {
  std::vector<Network::Edge> edges = network.edges;
  std::ranges::stable_sort(edges, std::greater{},
                           [](const Network::Edge& edge) { return std::abs(edge.gain); });
  const double largest = std::max(std::abs(edges.front().gain), 1e-9);
  const auto end = [&](const Network::Edge& edge, int side) {
    return on_circle(edge.ends.at(side), network.nodes.size(), kRadius);
  };
  for (const Network::Edge& edge : edges) {
    drawing.line({end(edge, 0), end(edge, 1)},
                 edge_paint(edge.gain, 0.6 + 5 * std::abs(edge.gain) / largest));
  }
  for (std::size_t i = 0; i < std::min(edges.size(), kLabelPlaces.size()); ++i) {
    const Network::Edge& edge = edges[i];
    const Point at{std::lerp(end(edge, 0).x, end(edge, 1).x, kLabelPlaces.at(i)),
                   std::lerp(end(edge, 0).y, end(edge, 1).y, kLabelPlaces.at(i))};
    const double width = text_width(millibits(edge.gain), kSmall) + 6;
    drawing.rectangle({at.x - width / 2, at.y - 8, width, 16},
                      {.fill = kWhite, .stroke = kGrey, .width = 0.6});
    drawing.text(at, millibits(edge.gain), kSmall);
  }
}

void draw_nodes(Drawing& drawing, const Network& network, const Model& best) {
  for (std::size_t i = 0; i < network.nodes.size(); ++i) {
    const Network::Node& node = network.nodes[i];
    const bool is_best = std::ranges::contains(best.variants, node.name);
    drawing.circle(on_circle(i, network.nodes.size(), kRadius), 8,
                   {.fill = is_best ? kInk : kWhite, .stroke = kInk, .width = 1.5});
    const Point at = on_circle(i, network.nodes.size(), kRadius + 24);
    const Font font{.anchor = at.x < kMiddle - 1 ? Anchor::end : Anchor::start, .bold = is_best};
    drawing.text({at.x, at.y - 6}, fitted(node.name, kLabelRoom, font), font);
    drawing.text({at.x, at.y + 7}, millibits(node.information),
                 {.anchor = font.anchor, .size = kSmall.size, .colour = kGrey});
  }
}

}  // namespace

Markup interaction_network(const Findings& findings) {
  const Network network(findings.results);
  if (network.edges.empty()) return {};
  Drawing drawing;
  draw_legend(drawing, {kLabelRoom - 30, 14},
              {{"Synergy", edge_paint(1, 3)},
               {"Redundancy", edge_paint(-1, 3)},
               {"In the best model", {.fill = kInk}}});
  draw_edges(drawing, network);
  draw_nodes(drawing, network, findings.results.best);
  return figure(
      "network", drawing.svg("Interaction network, in millibits per subject"),
      markup("Up to {} variants of the leading models, without proxies. Under a name is the variant’s "
             "own information about the trait, in millibits per subject. A line joins two variants of "
             "one model, and its width is what the pair tells beyond the two alone (synergy) or short "
             "of them (redundancy); the strongest have their values. This describes and does not test: "
             "chosen pairs show synergy even in noise, and an effect that needs three variants shows none.",
             Network::kMostNodes));
}

}  // namespace episweep::report
