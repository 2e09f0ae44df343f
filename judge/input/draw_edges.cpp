#include <numeric>

#include "input/drawer.hpp"

namespace judge::input {
namespace {

/// An earlier vertex. `spine` is the length of the path in a caterpillar or a broom.
Int pick_parent(Random& random, Shape shape, Int vertex, Int vertices, Int spine) {
  switch (shape) {
    case Shape::kPath:
      return vertex - 1;
    case Shape::kStar:
      return 0;
    case Shape::kCaterpillar:
      return vertex < spine ? vertex - 1 : random.within({0, spine - 1});
    case Shape::kBinary:
      return (vertex - 1) / 2;
    case Shape::kBroom:
      return std::min(vertex, spine) - 1;
    case Shape::kShallow:
      return random.within({0, vertex - 1});
    case Shape::kDeep:
      return random.within({std::max<Int>(0, vertex - 4), vertex - 1});
    default:
      // Aldous's construction: once the vertices are shuffled, every tree is equally likely.
      return std::min(vertex - 1, random.within({0, vertices - 1}));
  }
}

/// Builds on vertices in an order that no edge of an acyclic graph goes against.
class EdgeDrawer {
 public:
  EdgeDrawer(Random& random, const GraphRules& rules, std::size_t count)
      : random_(random),
        rules_(rules),
        count_(count),
        goes_both_ways_(rules.directed && !rules.acyclic) {}

  void add_tree(Shape shape, Int vertices) {
    const Int spine = random_.within({(vertices + 3) / 4, (3 * vertices + 3) / 4});
    const bool turns_edges = goes_both_ways_ && random_.one_in(3);
    for (Int vertex = 1; vertex < vertices; ++vertex) {
      const Int parent = pick_parent(random_, shape, vertex, vertices, spine);
      add(turns_edges && random_.one_in(2) ? Edge{vertex, parent} : Edge{parent, vertex});
    }
    if (edges.size() <= count_) return;
    random_.shuffle(edges);
    edges.resize(count_);
  }

  void fill(Int vertices) {
    if (edges.size() == count_) return;
    if (most_edges(rules_, vertices) <= Wide{count_} * 2) return fill_densely(vertices);
    while (edges.size() < count_) {
      const Int from = random_.within({0, vertices - 1});
      const Int to = random_.within({0, vertices - 1});
      if (from == to && !rules_.loops) continue;
      add(from < to || goes_both_ways_ ? Edge{from, to} : Edge{to, from});
    }
  }

  std::vector<Edge> edges;

 private:
  void add(const Edge& edge) {
    if (rules_.parallel || rules_.is_tree || seen_.insert(edge)) edges.push_back(edge);
  }

  void fill_densely(Int vertices) {
    std::vector<Edge> all;
    for (Int from = 0; from < vertices; ++from) {
      for (Int to = goes_both_ways_ ? 0 : from; to < vertices; ++to) {
        if (from != to || rules_.loops) all.push_back({from, to});
      }
    }
    random_.shuffle(all);
    for (std::size_t i = 0; edges.size() < count_; ++i) add(all[i]);
  }

  Random& random_;
  const GraphRules& rules_;
  std::size_t count_;
  bool goes_both_ways_;
  SeenSet seen_;
};

/// The fewest vertices that have room for the edges, so that they form a dense core.
Int core_for(GraphRules rules, Int vertices, std::size_t count) {
  rules.parallel = false;
  Int core = 1;
  while (core < vertices && most_edges(rules, core) < Wide{count}) ++core;
  return core;
}

/// Hides how the graph was built. Vertex 0 often stays, as the root of a deep tree.
void disguise(Random& random, const GraphRules& rules, Int used, Int vertices,
              std::vector<Edge>& edges) {
  std::vector<Int> labels(used);
  std::iota(labels.begin(), labels.end(), 0);
  labels.back() = vertices - 1;
  random.shuffle(labels);
  const auto root = std::ranges::find(labels, 0);
  if (root != labels.end() && random.one_in(2)) std::iter_swap(root, labels.begin());
  for (Edge& edge : edges) {
    edge = {labels[edge[0]], labels[edge[1]]};
    if (!rules.directed && random.one_in(2)) std::swap(edge[0], edge[1]);
  }
  random.shuffle(edges);
}

}  // namespace

std::vector<Edge> draw_edges(Random& random, const GraphRules& rules, Shape shape, Int vertices,
                             std::size_t count) {
  if (count == 0) return {};
  EdgeDrawer drawer(random, rules, count);
  // With far more vertices than edges, work on only as many as memory allows.
  const Int used = std::min(vertices, static_cast<Int>(4 * count + 1000));
  const bool is_forest = rules.acyclic && !rules.directed;
  if (rules.connected || is_forest || (shape != Shape::kRandom && !random.one_in(3))) {
    drawer.add_tree(shape, is_forest ? used : std::min(used, static_cast<Int>(count + 1)));
  }
  const bool has_core = shape != Shape::kRandom && random.one_in(4);
  drawer.fill(has_core ? core_for(rules, used, count) : used);
  if (shape == Shape::kRandom || !random.one_in(6))
    disguise(random, rules, used, vertices, drawer.edges);
  return std::move(drawer.edges);
}

}  // namespace judge::input
