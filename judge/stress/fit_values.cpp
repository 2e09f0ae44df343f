// Walks the description and the values side by side, as the parser does, and works out each bound
// afresh. What has become too long loses the part that the cut names, so one lowered size takes
// the same elements out of every row, the same rows out of a grid and those vertices out of a
// graph.

#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "input/arithmetic.hpp"
#include "stress/sites.hpp"

namespace judge::stress {
namespace {

using input::Element;
using input::Int;
using input::Node;
using input::NodeKind;
using input::Record;
using input::Value;
using input::Wide;

constexpr Wide kMostGrowth = 64;

/// Drops items at `first`, or doubles the one there. Each item is `width` elements.
template <typename Items>
void resize_at(Items& items, std::size_t wanted, std::size_t first, std::size_t width = 1) {
  if (items.empty() || width == 0) return;
  const std::size_t size = items.size() / width;
  const auto at = [&](std::size_t place) { return items.begin() + place * width; };
  if (wanted < size) {
    first = std::min(first, wanted);
    items.erase(at(first), at(first + size - wanted));
  }
  for (std::size_t added = size; added < wanted; ++added) {
    first = std::min(first, size - 1);
    const Items copy(at(first), at(first + 1));
    items.insert(at(first), copy.begin(), copy.end());
  }
}

/// Keeps the order of distinct numbers, and brings them as low as they go.
void rank_from(Int least, std::vector<Element>& elements) {
  std::vector<std::size_t> places(elements.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](std::size_t place) { return elements[place].number; });
  for (const std::size_t place : places) elements[place].number = least++;
}

/// Records which vertex takes over the edges of each dropped one.
class MergedVertices {
 public:
  explicit MergedVertices(input::IntRange dropped) : dropped_(dropped) {}

  Int of(Int vertex) {
    Int last = vertex;
    while (next_.contains(last)) last = next_[last];
    while (vertex != last) vertex = std::exchange(next_[vertex], last);
    return last;
  }

  /// Returns whether the edge is used up by handing a dropped end to the other.
  bool contract(Int from, Int to) {
    from = of(from);
    to = of(to);
    if (!dropped_.holds(from)) std::swap(from, to);
    if (from == to || !dropped_.holds(from)) return false;
    next_[from] = to;
    return true;
  }

 private:
  input::IntRange dropped_;
  std::map<Int, Int> next_;
};

/// Drops the vertices of `span` and renumbers the others. With `merges`, their edges go to a
/// neighbour.
void drop_vertices(const input::GraphRules& rules, Value& graph, Span span, bool merges) {
  const auto count = static_cast<Int>(span.count);
  const Int first = rules.base + static_cast<Int>(span.first);
  const input::IntRange dropped{first, first + count - 1};
  Value before = std::exchange(graph, {});
  MergedVertices merged(dropped);
  std::vector<std::size_t> left;
  for (std::size_t edge = 0; edge < before.records.size(); ++edge) {
    if (!merges ||
        !merged.contract(before.elements[2 * edge].number, before.elements[2 * edge + 1].number))
      left.push_back(edge);
  }
  std::set<std::pair<Int, Int>> seen;
  for (const std::size_t edge : left) {
    const Int from = merged.of(before.elements[2 * edge].number);
    const Int to = merged.of(before.elements[2 * edge + 1].number);
    if (dropped.holds(from) || dropped.holds(to) || (from == to && !rules.loops)) continue;
    const auto ends = !rules.directed && from > to ? std::pair(to, from) : std::pair(from, to);
    if (!rules.parallel && !seen.insert(ends).second) continue;
    for (const Int end : {from, to})
      graph.elements.push_back({.number = end > dropped.most ? end - count : end});
    graph.records.push_back(std::move(before.records[edge]));
  }
}

class Fitter {
 public:
  Fitter(const input::InputDescription& description, const Cut& cut)
      : description_(description),
        cut_(cut),
        slots_(description.slot_count),
        sizes_(description.slot_count) {}

  void fit_sequence(const input::Sequence& nodes, Record& values) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Node& node = nodes[i];
      if (node.kind == NodeKind::kLineEnd) continue;
      if (node.is_single()) {
        fit_single(node, values[i]);
      } else if (node.kind == NodeKind::kRepeat) {
        fit_repeat(node, values[i]);
      } else if (node.kind == NodeKind::kGraph) {
        fit_graph(node, values[i]);
      } else {
        fit_cells(node, values[i]);
      }
    }
  }

 private:
  /// The length after the cut if that is this one's, and within the range.
  [[nodiscard]] std::size_t length_for(const input::Range& range, std::size_t length,
                                       Dimension::Of of, const void* owner) const {
    const input::IntRange limits = input::limits_of(range, slots_);
    const Wide wanted = std::max<Wide>(after_cut(length, of, owner), limits.least);
    return static_cast<std::size_t>(
        std::clamp<Wide>(std::min<Wide>(wanted, limits.most), 0, length + kMostGrowth));
  }

  [[nodiscard]] Wide after_cut(Wide length, Dimension::Of of, const void* owner) const {
    if (cut_.dimension.of != of || cut_.dimension.owner != owner) return length;
    return cut_.span.count == 0 ? length + 1 : length - cut_.span.count;
  }

  /// A row of n-1 parents says nothing of the first vertex, so its places are one behind.
  [[nodiscard]] std::size_t first_in(std::size_t length) const {
    const bool is_behind = length + 1 == cut_.dimension.length && cut_.span.first > 0;
    return cut_.span.first - (is_behind ? 1 : 0);
  }

  void fit_number(const Node& node, Element& element) const {
    const input::IntRange limits = input::limits_of(node.range, slots_);
    Wide number = after_cut(element.number, Dimension::Of::kSize, &element);
    // A number whose bound has fallen with a size is likely a place among those cut.
    const Wide fall = Wide{element.limits.most} - limits.most;
    if (cut_.keeps_links && cut_.span.count > 0 && fall > 0 && !node.is_size && !node.distinct) {
      const Wide first = description_.hulls[node.range.id].least + cut_.span.first;
      if (number >= first) number = std::max(number - fall, first - 1);
    }
    element.number = input::nearest_multiple(
        node, limits, input::clamp_to(number, limits.least, limits.most), slots_);
  }

  void fit_string(const Node& node, const Value& value, Element& element) const {
    const std::size_t length = element.text.size();
    if (!node.is_grid) {
      return resize_at(element.text,
                       length_for(node.range, length, Dimension::Of::kLetters, &element),
                       first_in(length));
    }
    resize_at(element.text, length_for(node.range, length, Dimension::Of::kColumns, &value),
              cut_.first_column);
  }

  void fit_single(const Node& node, Value& value) {
    Element& element = value.elements[0];
    if (node.is_number()) fit_number(node, element);
    if (node.kind == NodeKind::kString) fit_string(node, value, element);
    slots_[node.slot] =
        node.kind == NodeKind::kString ? static_cast<Int>(element.text.size()) : element.number;
    if (node.kind == NodeKind::kInt) sizes_[node.slot] = &element;
    if (node.kind == NodeKind::kChoice)
      fit_sequence(node.options[element.number].then, value.records[0]);
  }

  void fit_columns(const Node& node, Value& value) const {
    const std::size_t width = value.elements.size() / value.rows;
    const std::size_t wanted = length_for(node.sizes[1], width, Dimension::Of::kColumns, &value);
    if (wanted == width) return;
    std::vector<Element> cells;
    for (auto start = value.elements.begin(); start != value.elements.end(); start += width) {
      std::vector<Element> row(start, start + width);
      resize_at(row, wanted, cut_.first_column);
      cells.insert(cells.end(), row.begin(), row.end());
    }
    value.elements = std::move(cells);
  }

  void fit_cells(const Node& node, Value& value) {
    std::vector<Element>& elements = value.elements;
    if (node.sizes.size() == 2 && !elements.empty()) fit_columns(node, value);
    const std::size_t rows = length_for(node.sizes[0], value.rows, Dimension::Of::kRows, &value);
    if (!elements.empty())
      resize_at(elements, rows, first_in(value.rows), elements.size() / value.rows);
    value.rows = rows;
    if (node.is_number() && node.distinct && !node.has_index) {
      const input::IntRange limits = input::limits_of(node.range, slots_);
      if (!elements.empty() && limits.most != elements[0].limits.most && limits.width() <= rows)
        rank_from(limits.least, elements);
    }
    for (std::size_t place = 0; place < elements.size(); ++place) {
      slots_[node.index_slot()] = static_cast<Int>(place + 1);
      if (node.is_number()) fit_number(node, elements[place]);
      if (node.kind == NodeKind::kString) fit_string(node, value, elements[place]);
    }
    if (node.order != input::Order::kAny) {
      std::ranges::stable_sort(elements, [&](const Element& left, const Element& right) {
        const auto order = std::tie(left.number, left.text) <=> std::tie(right.number, right.text);
        return node.order == input::Order::kAscending ? std::is_lt(order) : std::is_gt(order);
      });
    }
    slots_[node.slot] = static_cast<Int>(rows);
    if (node.keeps_row) keep_row(node, elements);
  }

  void keep_row(const Node& node, const std::vector<Element>& elements) {
    input::RowValues& row = slots_.rows[node.slot] = {};
    for (const Element& element : elements)
      row.add(node.is_number() ? element.number : std::ssize(element.text));
  }

  void fit_repeat(const Node& node, Value& value) {
    const std::size_t rounds = value.records.size();
    resize_at(value.records, length_for(node.sizes[0], rounds, Dimension::Of::kRows, &value),
              first_in(rounds));
    fit_rounds(node, value);
  }

  void fit_rounds(const Node& node, Value& value) {
    for (std::size_t round = 0; round < value.records.size(); ++round) {
      slots_[node.index_slot()] = static_cast<Int>(round + 1);
      fit_sequence(node.body, value.records[round]);
    }
    slots_[node.slot] = static_cast<Int>(value.records.size());
  }

  void fit_graph(const Node& node, Value& value) {
    if (value.records.empty()) return fit_rounds(node, value);
    const Wide before = value.elements[0].limits.width();
    const Wide vertices = std::max<Wide>(input::evaluate(node.graph.vertices, slots_), 0);
    if (vertices < before) {
      const auto first = static_cast<std::size_t>(std::min<Wide>(cut_.span.first, vertices));
      drop_vertices(node.graph, value, {first, static_cast<std::size_t>(before - vertices)},
                    cut_.keeps_links);
      restate(node.sizes[0], value.records.size());
    } else {
      const std::size_t edges = value.records.size();
      const std::size_t wanted = length_for(node.sizes[0], edges, Dimension::Of::kRows, &value);
      resize_at(value.elements, wanted, cut_.span.first, 2);
      resize_at(value.records, wanted, cut_.span.first);
      // A doubled edge leads to the new vertex.
      if (vertices > before && wanted > edges) {
        value.elements[2 * std::min(cut_.span.first, edges - 1)].number =
            static_cast<Int>(node.graph.base + before);
      }
    }
    fit_rounds(node, value);
  }

  /// Corrects the earlier value that states this size, if one does.
  void restate(const input::Range& size, std::size_t length) {
    if (!size.exact || size.exact->op != input::Expression::Op::kSlot) return;
    const std::size_t slot = size.exact->slot;
    if (sizes_[slot] != nullptr) slots_[slot] = sizes_[slot]->number = static_cast<Int>(length);
  }

  const input::InputDescription& description_;
  const Cut& cut_;
  input::Slots slots_;
  std::vector<Element*> sizes_;  // the integer last put into each slot
};

}  // namespace

std::string fit_to_description(const input::InputDescription& description, Record& values,
                               const Cut& cut) {
  try {
    Fitter(description, cut).fit_sequence(description.nodes, values);
  } catch (const input::UndefinedBound&) {
    // The input is invalid, which whoever validates it will find.
  }
  return input::print_input(description, values);
}

}  // namespace judge::stress
