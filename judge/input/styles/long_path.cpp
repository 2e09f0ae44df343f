// Paths of the greatest weight, and the orders of edges that make a long chain of disjoint sets
// that are joined without regard to their sizes.

#include "input/styles/styles.hpp"

namespace judge::input {

StyledGraph long_path_graph(const GraphRequest& request) {
  const unsigned kind = request.variant % 7;
  StyledGraph graph{.is_shuffled = kind == 6};
  const Int vertices = std::min(request.vertices, request.edges + 1);
  for (Int vertex = 1; vertex < vertices; ++vertex) {
    WeightedEdge edge{kind == 2 || kind == 3 ? 0 : vertex - 1, vertex, request.weights.most};
    if (kind == 3 || kind == 4 || kind == 5) std::swap(edge.from, edge.to);
    graph.edges.push_back(edge);
  }
  if (kind == 1 || kind == 5) std::ranges::reverse(graph.edges);
  if (kind == 6) graph.edges.push_back({vertices - 1, 0, request.weights.most});
  return graph;
}

}  // namespace judge::input
