#include <fmt/core.h>

#include "input/parser.hpp"

namespace judge::input {
namespace {

/// The two ends of each edge, as vertices from 0.
using Ends = std::vector<Int>;

/// Numbers the vertices that have edges from 0, and returns how many there are.
Int drop_lone_vertices(Ends& ends) {
  Ends used = ends;
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (Int& end : ends) end = std::ranges::lower_bound(used, end) - used.begin();
  return static_cast<Int>(used.size());
}

/// How many components there are, and the edge that closes the first cycle.
std::pair<Int, std::optional<std::size_t>> find_components(const Ends& ends, Int vertices) {
  // A root holds minus the size of its component.
  std::vector<std::int32_t> parents(vertices, -1);
  const auto root_of = [&](Int vertex) {
    for (; parents[vertex] >= 0; vertex = parents[vertex]) {
      if (parents[parents[vertex]] >= 0) parents[vertex] = parents[parents[vertex]];
    }
    return vertex;
  };
  std::optional<std::size_t> first_cycle;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    Int large = root_of(ends[i]);
    Int small = root_of(ends[i + 1]);
    if (large == small) {
      if (!first_cycle) first_cycle = i / 2;
      continue;
    }
    if (parents[small] < parents[large]) std::swap(large, small);
    parents[large] += parents[small];
    parents[small] = static_cast<std::int32_t>(large);
    --vertices;
  }
  return {vertices, first_cycle};
}

/// Peels off vertices that no edge enters; what is left lies on a cycle or behind one.
bool has_directed_cycle(const Ends& ends, Int vertices) {
  std::vector<Int> entering(vertices);
  std::vector<Int> first(vertices, -1);
  std::vector<Int> next(ends.size() / 2);
  for (std::size_t edge = 0; edge < next.size(); ++edge) {
    next[edge] = std::exchange(first[ends[2 * edge]], edge);
    ++entering[ends[2 * edge + 1]];
  }
  std::vector<Int> peeled;
  for (Int vertex = 0; vertex < vertices; ++vertex) {
    if (entering[vertex] == 0) peeled.push_back(vertex);
  }
  for (std::size_t i = 0; i < peeled.size(); ++i) {
    for (Int edge = first[peeled[i]]; edge >= 0; edge = next[edge]) {
      if (--entering[ends[2 * edge + 1]] == 0) peeled.push_back(ends[2 * edge + 1]);
    }
  }
  return static_cast<Int>(peeled.size()) < vertices;
}

/// The shapes that are only ways of drawing fit every tree.
bool has_shape(const Ends& ends, Int vertices, Shape shape) {
  if (shape == Shape::kAny) return true;
  std::vector<Int> degrees(vertices);
  for (const Int end : ends) ++degrees[end];
  const Int widest = std::ranges::max(degrees);
  if (shape == Shape::kPath) return widest <= 2;
  if (shape == Shape::kBinary) return widest <= 3;
  if (shape == Shape::kStar) return widest == vertices - 1;
  if (shape != Shape::kCaterpillar) return true;
  std::vector<Int> inner_neighbours(vertices);
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (degrees[ends[i ^ 1]] > 1) ++inner_neighbours[ends[i]];
  }
  return std::ranges::max(inner_neighbours) <= 2;
}

struct GraphFault {
  std::string complaint;
  std::optional<std::size_t> edge;
};

std::optional<GraphFault> find_graph_fault(const GraphRules& rules, Ends& ends, Int vertices) {
  const auto edges = static_cast<Int>(ends.size() / 2);
  if (rules.connected && edges < vertices - 1) {
    return GraphFault{
        fmt::format("must be connected, which takes at least {} edges", vertices - 1)};
  }
  if (vertices > 2 * edges + 1) vertices = drop_lone_vertices(ends);
  const auto [parts, first_cycle] = find_components(ends, vertices);
  if (rules.acyclic && !rules.directed && first_cycle) {
    return GraphFault{rules.is_tree ? "closes a cycle, but the edges must form a tree"
                                    : "closes a cycle, but the graph must have none",
                      first_cycle};
  }
  if (rules.connected && parts > 1) {
    return GraphFault{fmt::format("falls into {} parts, but must be connected", parts)};
  }
  if (rules.acyclic && rules.directed && has_directed_cycle(ends, vertices)) {
    return GraphFault{"has a cycle, but must have none"};
  }
  if (has_shape(ends, vertices, rules.shape)) return std::nullopt;
  return GraphFault{"must have the shape " + kShapeNames.at(static_cast<std::size_t>(rules.shape))};
}

}  // namespace

Int InputParser::read_vertex(const IntRange& limits) {
  const Int vertex = read_integer();
  if (!limits.holds(vertex)) {
    fail(token_, fmt::format("an end of {} is {}, but must be a vertex from {} to {}", name(),
                             vertex, limits.least, limits.most));
  }
  return vertex - limits.least;
}

void InputParser::read_graph(const Node& node, Value* value) {
  const GraphRules& rules = node.graph;
  const std::uint64_t start = scanner_.offset();
  const auto vertices =
      static_cast<Int>(std::clamp<Wide>(evaluate(rules.vertices, slots_), 0, kMostInt));
  const IntRange limits{rules.base, vertices - 1 + rules.base};
  const bool is_forest = rules.acyclic && !rules.directed;  // where a parallel edge is a cycle
  const bool keeps_ends = rules.connected || rules.acyclic;
  Ends ends;
  SeenSet seen;
  read_list(node, 0, [&](Int /*edge*/) {
    open();
    const Int from = read_vertex(limits);
    const std::uint64_t edge_start = token_;
    const Int to = read_vertex(limits);
    if (from == to && !rules.loops) {
      fail(edge_start, fmt::format("{} joins {} to itself, but loops are not allowed", name(),
                                   from + rules.base));
    }
    const bool is_turned = !rules.directed && from > to;
    if (!rules.parallel && !is_forest &&
        !seen.insert(std::array{is_turned ? to : from, is_turned ? from : to})) {
      fail(edge_start, fmt::format("{} joins {} and {} again, but parallel edges are not allowed",
                                   name(), from + rules.base, to + rules.base));
    }
    for (const Int end : {from, to}) {
      if (keeps_ends) ends.push_back(end);
      if (value != nullptr)
        value->elements.push_back({.number = end + rules.base, .limits = limits});
    }
    read_sequence(node.body, next_record(value));
    close();
    end_line();
  });
  const auto fault = keeps_ends ? find_graph_fault(rules, ends, vertices) : std::nullopt;
  if (!fault) return;
  scanner_.seek(start);
  if (fault->edge) indices_.push_back(static_cast<Int>(*fault->edge));
  for (std::size_t i = 0; !is_json_ && i < fault->edge.value_or(0); ++i) scanner_.skip_line();
  fail(scanner_.offset(), name() + " " + fault->complaint);
}

}  // namespace judge::input
