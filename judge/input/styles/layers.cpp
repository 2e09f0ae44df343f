// Graphs with exponentially many paths, and with weights that make each later path a little better.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {
namespace {

/// Each detour saves half as much as the one before it.
StyledGraph detours(const GraphRequest& request, bool is_detour_first) {
  StyledGraph graph;
  const Int unit = std::clamp<Int>(1, request.weights.least, request.weights.most);
  Int saving = 0;
  for (Int from = 0; from + 2 < request.vertices && std::ssize(graph.edges) < request.edges;
       from += 2) {
    saving = saving > 1 ? saving / 2 : request.weights.most / 2;
    graph.edges.push_back({from, from + 2, 2 * unit + saving});
    graph.edges.push_back({from, from + 1, unit});
    if (is_detour_first) std::swap(graph.edges.back(), graph.edges[graph.edges.size() - 2]);
    graph.edges.push_back({from + 1, from + 2, unit});
  }
  return graph;
}

/// Every pair is joined, and more steps are always cheaper.
StyledGraph convex_clique(const GraphRequest& request) {
  StyledGraph graph;
  const Int vertices = std::min(request.vertices, integer_root(2 * request.edges, 2));
  for (Int from = 0; from < vertices; ++from) {
    for (Int to = vertices - 1; to > from; --to)
      graph.edges.push_back({from, to, 2 * (to - from) - 1});
  }
  return graph;
}

}  // namespace

StyledGraph layered_graph(const GraphRequest& request) {
  const unsigned kind = request.variant % 5;
  if (kind == 1 || kind == 2) return detours(request, kind == 2);
  if (kind == 3) return convex_clique(request);
  const Int width = kind == 0 ? 2 : std::max<Int>(3, request.edges / request.vertices);
  StyledGraph graph;
  const Int weight = std::clamp<Int>(1, request.weights.least, request.weights.most);
  for (Int to = 1; to < request.vertices && std::ssize(graph.edges) < request.edges; ++to) {
    const Int layer_start = (to - 1) / width * width + 1;
    for (Int from = std::max<Int>(layer_start - width, 0); from < layer_start; ++from)
      graph.edges.push_back({from, to, weight});
  }
  return graph;
}

}  // namespace judge::input
