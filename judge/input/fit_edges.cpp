#include <numeric>

#include "input/recipe_drawer.hpp"
#include "input/seen_set.hpp"

namespace judge::input {
namespace {

/// Takes each edge that the rules allow, as long as enough are left to connect the graph.
class EdgeFitter {
 public:
  EdgeFitter(const GraphRules& rules, Int vertices, std::size_t count)
      : rules_(rules), count_(count), parts_(vertices), parents_(vertices) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void offer(WeightedEdge edge) {
    if (is_full() || (edge.from == edge.to && !rules_.loops)) return;
    const bool goes_back = edge.from > edge.to;
    if (goes_back && rules_.acyclic && rules_.directed) std::swap(edge.from, edge.to);
    const bool joins = root_of(edge.from) != root_of(edge.to);
    const bool has_no_spare = rules_.connected && static_cast<Int>(count_ - edges.size()) < parts_;
    if (!joins && (has_no_spare || (rules_.acyclic && !rules_.directed))) return;
    const bool is_turned = goes_back && !rules_.directed;
    if (!rules_.parallel &&
        !seen_.insert(std::array{is_turned ? edge.to : edge.from, is_turned ? edge.from : edge.to}))
      return;
    parents_[root_of(edge.to)] = root_of(edge.from);
    parts_ -= joins ? 1 : 0;
    edges.push_back(edge);
  }

  [[nodiscard]] bool is_full() const { return edges.size() == count_; }

  Int root_of(Int vertex) {
    while (parents_[vertex] != vertex) vertex = parents_[vertex] = parents_[parents_[vertex]];
    return vertex;
  }

  std::vector<WeightedEdge> edges;

 private:
  const GraphRules& rules_;
  std::size_t count_;
  Int parts_;
  std::vector<Int> parents_;
  SeenSet seen_;
};

}  // namespace

std::vector<WeightedEdge> fit_edges(const GraphRules& rules, Int vertices, std::size_t count,
                                    Int spare_weight, const std::vector<WeightedEdge>& proposed) {
  EdgeFitter fitter(rules, vertices, count);
  for (const WeightedEdge& edge : proposed) fitter.offer(edge);
  for (Int vertex = 1; vertex < vertices; ++vertex) {
    if (fitter.root_of(vertex - 1) != fitter.root_of(vertex))
      fitter.offer({vertex - 1, vertex, spare_weight});
  }
  const bool is_forest = rules.acyclic && !rules.directed;
  for (Int from = vertices - 1; from >= 0 && !fitter.is_full() && !is_forest; --from) {
    for (Int to = from; to < vertices; ++to) {
      fitter.offer({from, to, spare_weight});
      if (rules.directed && from != to) fitter.offer({to, from, spare_weight});
    }
  }
  for (std::size_t i = 0; rules.parallel && i < fitter.edges.size(); ++i)
    fitter.offer(fitter.edges[i]);
  return std::move(fitter.edges);
}

}  // namespace judge::input
