#include "input/lookahead.hpp"

#include "input/brackets.hpp"

namespace judge::input {
namespace {

Interval sum_of(const Interval& count, const Interval& term) {
  return {multiply(term.least < 0 ? count.most : count.least, term.least),
          multiply(term.most < 0 ? count.least : count.most, term.most)};
}

}  // namespace

Lookahead::Lookahead(const InputDescription& description)
    : slots(description.slot_count),
      pins(description.range_count),
      hulls(description.range_count, Interval{1, 0}) {}

bool Lookahead::allows(std::span<const Node> nodes) {
  return std::ranges::all_of(nodes, [&](const Node& node) {
    return node.kind == NodeKind::kLineEnd || allows_node(node);
  });
}

Interval Lookahead::hull_of(const Range& range, Wide floor) {
  Interval hull{std::max(floor, pins[range.id].least),
                std::min<Wide>(kMostInt, pins[range.id].most)};
  for (const Bound& bound : range.least) {
    hull.least = std::max(hull.least, estimate(bound.expression, slots).least);
  }
  for (const Bound& bound : range.most) {
    hull.most = std::min(hull.most, estimate(bound.expression, slots).most);
  }
  return hulls[range.id] = hull;
}

bool Lookahead::refuse(const Node& node, const char* why) {
  failed_node = &node;
  reason = why;
  return false;
}

bool Lookahead::allows_node(const Node& node) {
  Interval cells{1, 1};
  for (const Range& range : node.sizes) {
    const Interval size = hull_of(range, 0);
    if (size.empty()) return refuse(node, "no size is possible for it");
    cells = {multiply(cells.least, size.least), multiply(cells.most, size.most)};
  }
  if (!node.sizes.empty()) {
    slots[node.slot] = hulls[node.sizes[0].id];
    slots[node.index_slot()] = {1, std::max<Wide>(1, slots[node.slot].most)};
  }
  bool allows_content = false;
  switch (node.kind) {
    case NodeKind::kGraph:
      return allows_graph(node, cells);
    case NodeKind::kRepeat:
      allows_content = allows_repeat(node, cells);
      break;
    case NodeKind::kString:
      allows_content = allows_string(node, cells);
      break;
    case NodeKind::kChoice:
      allows_content = allows_choice(node);
      break;
    default:
      allows_content = allows_number(node, cells);
  }
  if (allows_content && node.distinct && variety_of(node) < cells.least) {
    return refuse(node, "it has too few different values to be distinct");
  }
  if (node.kind != NodeKind::kRepeat && !node.is_single() && !allows_row_total(node, cells))
    return refuse(node, "its elements cannot keep to the total");
  return allows_content || cells.least == 0;
}

bool Lookahead::allows_number(const Node& node, const Interval& cells) {
  Interval& hull = hulls[node.range.id] = hull_of(node.range, kLeastInt);
  const Interval modulus = node.modulus ? estimate(node.modulus->expression, slots) : Interval();
  if (modulus.least == modulus.most && modulus.least > 0) {
    hull.least += excess_of(-hull.least, modulus.least, -node.remainder);
    hull.most -= excess_of(hull.most, modulus.least, node.remainder);
  }
  // Each pass may uncover an end that another exclusion covers.
  for (std::size_t pass = 0; pass < node.excluded.size(); ++pass) {
    for (const Bound& bound : node.excluded) {
      const Interval excluded = estimate(bound.expression, slots);
      if (excluded.least != excluded.most) continue;
      if (excluded.least == hull.least) ++hull.least;
      if (excluded.most == hull.most) --hull.most;
    }
  }
  if (hull.empty() && cells.most > 0) return refuse(node, "its range is empty");
  if (node.is_single()) slots[node.slot] = hull;
  return true;
}

bool Lookahead::allows_string(const Node& node, const Interval& cells) {
  const Interval length = hull_of(node.range, 0);
  const bool must_be_even = node.is_balanced && brackets_in(node.alphabet).others.empty();
  if (length.empty() || (must_be_even && length.least == length.most && length.least % 2 == 1))
    return refuse(node, "no length is possible for it");
  if (node.is_single()) slots[node.slot] = length;
  Interval counted{0, 0};
  for (const SymbolCount& count : node.symbol_counts) {
    const Interval hull = hull_of(count.range, 0);
    if (hull.empty()) return refuse(node, "one of its counts has an empty range");
    counted = {counted.least + hull.least, counted.most + hull.most};
  }
  const bool counts_all = node.symbol_counts.size() == node.alphabet.size();
  if (counted.least > multiply(cells.most, length.most) ||
      (counts_all && counted.most < multiply(cells.least, length.least))) {
    return refuse(node, "its counts do not fit its size");
  }
  return true;
}

bool Lookahead::allows_row_total(const Node& node, const Interval& cells) {
  const Interval each = slots.elements[node.slot] = hulls[node.range.id];
  Interval& sum = slots.sums[node.slot] = sum_of(cells, each);
  if (node.distinct && node.is_number() && each.least >= 0)
    sum.least += multiply(cells.least, cells.least - 1) / 2;
  for (const Total& total : node.totals) {
    const Interval hull = hull_of(total.range, kLeastInt);
    sum = {std::max(sum.least, hull.least), std::min(sum.most, hull.most)};
  }
  return node.totals.empty() || !sum.empty();
}

bool Lookahead::allows_choice(const Node& node) {
  bool allows_any = false;
  for (const Option& option : node.options) allows_any = allows(option.then) || allows_any;
  return allows_any;
}

bool Lookahead::allows_graph(const Node& node, const Interval& edges) {
  const Interval vertices = estimate(node.graph.vertices, slots);
  if (vertices.most < 0) return refuse(node, "its number of vertices is negative");
  if (edges.least > most_edges(node.graph, vertices.most)) {
    return refuse(node, "it has too many edges for its vertices");
  }
  if (node.graph.connected && edges.most < vertices.least - 1) {
    return refuse(node, "it has too few edges to be connected");
  }
  return allows(node.body) || edges.least == 0;
}

bool Lookahead::allows_repeat(const Node& node, const Interval& rounds) {
  if (!allows(node.body)) return false;
  for (const Total& total : node.totals) {
    const Interval term = estimate(total.term.expression, slots);
    const Interval hull = hull_of(total.range, kLeastInt);
    const auto [least, most] = sum_of(rounds, term);
    if (least > hull.most || most < hull.least || hull.empty()) {
      return refuse(node, "its rounds cannot keep to the total");
    }
  }
  Wide keys = node.key_slots.empty() ? kHuge : 1;
  for (const Node& part : node.body) {
    if (part.is_key) keys = multiply(keys, variety_of(part));
  }
  return keys >= rounds.least || refuse(node, "it has too few different rounds to be distinct");
}

/// How many different values one element can have.
Wide Lookahead::variety_of(const Node& node) const {
  if (node.kind == NodeKind::kChoice) return static_cast<Wide>(node.options.size());
  const Interval& hull = hulls[node.range.id];
  if (node.is_number()) return std::max<Wide>(0, hull.most - hull.least + 1);
  const auto symbols = static_cast<Wide>(node.alphabet.size());
  if (symbols == 1) return hull.most - hull.least + 1;
  Wide strings = 0;
  for (Wide length = hull.most; length >= hull.least && strings < kHuge; --length) {
    strings += apply(Expression::Op::kPower, symbols, length);
  }
  return std::min(strings, kHuge);
}

}  // namespace judge::input
