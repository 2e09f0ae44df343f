#include <map>
#include <set>

#include "stress/sites.hpp"

namespace judge::stress {
namespace {

/// Records which vertex takes over the edges of each dropped one.
class MergedVertices {
 public:
  explicit MergedVertices(input::IntRange dropped) : dropped_(dropped) {}

  input::Int of(input::Int vertex) {
    input::Int last = vertex;
    while (next_.contains(last)) last = next_[last];
    while (vertex != last) vertex = std::exchange(next_[vertex], last);
    return last;
  }

  /// Returns whether the edge is used up by handing a dropped end to the other.
  bool contract(input::Int from, input::Int to) {
    from = of(from);
    to = of(to);
    if (!dropped_.holds(from)) std::swap(from, to);
    if (from == to || !dropped_.holds(from)) return false;
    next_[from] = to;
    return true;
  }

 private:
  input::IntRange dropped_;
  std::map<input::Int, input::Int> next_;
};

}  // namespace

void drop_vertices(const input::GraphRules& rules, input::Value& graph, Span span, bool merges) {
  const auto count = static_cast<input::Int>(span.count);
  const input::Int first = rules.base + static_cast<input::Int>(span.first);
  const input::IntRange dropped{first, first + count - 1};
  input::Value before = std::exchange(graph, {});
  MergedVertices merged(dropped);
  std::vector<std::size_t> left;
  for (std::size_t edge = 0; edge < before.records.size(); ++edge) {
    if (!merges ||
        !merged.contract(before.elements[2 * edge].number, before.elements[2 * edge + 1].number))
      left.push_back(edge);
  }
  std::set<std::pair<input::Int, input::Int>> seen;
  for (const std::size_t edge : left) {
    const input::Int from = merged.of(before.elements[2 * edge].number);
    const input::Int to = merged.of(before.elements[2 * edge + 1].number);
    if (dropped.holds(from) || dropped.holds(to) || (from == to && !rules.loops)) continue;
    const auto ends = !rules.directed && from > to ? std::pair(to, from) : std::pair(from, to);
    if (!rules.parallel && !seen.insert(ends).second) continue;
    for (const input::Int end : {from, to})
      graph.elements.push_back({.number = end > dropped.most ? end - count : end});
    graph.records.push_back(std::move(before.records[edge]));
  }
}

}  // namespace judge::stress
