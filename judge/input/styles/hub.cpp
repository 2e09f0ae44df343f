// A vertex with very many edges, to which ever shorter ways are found. A search that goes over its
// edges again each time takes quadratic time.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {

StyledGraph hub_graph(const GraphRequest& request) {
  const Int unit = std::clamp<Int>(1, request.weights.least, request.weights.most);
  const Int most_ways = clamp_to((Wide{request.weights.most} - unit) / 2 / std::max<Int>(unit, 1),
                                 1, request.vertices);
  const Int hub = std::min({most_ways, request.vertices / 2, request.edges / 3});
  StyledGraph graph;
  for (Int vertex = 0; vertex < hub; ++vertex) {
    if (vertex > 0) graph.edges.push_back({vertex - 1, vertex, unit});
    graph.edges.push_back({vertex, hub, unit + 2 * std::max<Int>(unit, 1) * (hub - 1 - vertex)});
  }
  for (Int leaf = hub + 1; leaf < request.vertices && std::ssize(graph.edges) < request.edges;
       ++leaf)
    graph.edges.push_back({hub, leaf, request.weights.most});
  return graph;
}

}  // namespace judge::input
