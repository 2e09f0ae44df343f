// Trees that are both deep and wide, against ways of splitting a tree by depth or by size.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {

StyledGraph awkward_tree(const GraphRequest& request) {
  const Int vertices = std::min(request.vertices, request.edges + 1);
  const Int root = integer_root(vertices, 2);
  StyledGraph graph;
  for (Int vertex = 1; vertex < vertices; ++vertex) {
    const Int chain = vertex / root;
    const std::array parents{
        vertex & (vertex - 1),                      // binomial
        vertex % root == 0 ? 0 : vertex - 1,        // many long legs
        vertex % 2 == 0 ? vertex - 2 : vertex - 1,  // a comb
        std::min(vertex - 1, vertices / 2),         // a star at the end of a path
        vertex % root == 0 ? (chain - 1) / 2 * root + root - 1
                           : vertex - 1,  // binary, of long paths
    };
    graph.edges.push_back(
        {parents.at(request.variant % 5), vertex, request.random.within(request.weights)});
  }
  return graph;
}

}  // namespace judge::input
