// A long thin grid whose columns are cheap to cross and whose rows are dear and uneven, so that a
// shortest path algorithm with a plain queue corrects each vertex many times.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {

StyledGraph grid_graph(const GraphRequest& request) {
  const Int rows =
      std::array<Int, 4>{10, 5, 30, integer_root(request.vertices, 2)}.at(request.variant % 4);
  StyledGraph graph{.is_shuffled = true};
  const Int cheap = std::clamp<Int>(1, request.weights.least, request.weights.most);
  for (Int vertex = 1; vertex < request.vertices && std::ssize(graph.edges) < request.edges;
       ++vertex) {
    if (vertex % rows != 0) {
      graph.edges.push_back({vertex - 1, vertex, cheap});
      if (request.is_directed) graph.edges.push_back({vertex, vertex - 1, cheap});
    }
    if (vertex >= rows)
      graph.edges.push_back(
          {vertex - rows, vertex, request.random.within({cheap, request.weights.most})});
  }
  return graph;
}

}  // namespace judge::input
