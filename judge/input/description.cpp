#include "input/description.hpp"

#include <fmt/core.h>

namespace judge::input {
namespace {

std::string show_bound(const Bound& bound, Wide number, int decimals) {
  std::string shown = show_number(number, decimals);
  if (bound.expression.is_constant() || bound.text.empty()) return shown;
  return fmt::format("{} ({})", bound.text, shown);
}

}  // namespace

Wide most_edges(const GraphRules& rules, Wide vertices) {
  if (vertices <= 0) return 0;
  if (rules.acyclic && !rules.directed) return vertices - 1;
  const Wide pairs = multiply(vertices, vertices - 1) / (rules.directed && !rules.acyclic ? 1 : 2);
  const Wide simple = pairs + (rules.loops ? vertices : 0);
  return rules.parallel && simple > 0 ? kHuge : simple;
}

Name name_of(const Node& node) {
  Name name{node.name, node.slot, Name::Holds::kLength, node.decimals};
  if (!node.is_single()) {
    if (node.is_number() || node.kind == NodeKind::kString) name.holds = Name::Holds::kRow;
  } else if (node.kind != NodeKind::kString) {
    name.holds = node.is_number() ? Name::Holds::kNumber : Name::Holds::kNothing;
  }
  return name;
}

std::u32string uncounted_symbols(const Node& node) {
  std::u32string symbols = node.alphabet;
  for (const SymbolCount& count : node.symbol_counts) {
    if (symbols.size() > 1) std::erase(symbols, count.symbol);
  }
  return symbols;
}

Int nearest_multiple(const Node& node, const IntRange& limits, Int number, const Slots& slots) {
  if (!node.modulus) return number;
  const Wide modulus = evaluate(node.modulus->expression, slots);
  Wide multiple = number - excess_of(number, modulus, node.remainder);
  if (multiple < limits.least) multiple += modulus;
  return multiple <= limits.most ? static_cast<Int>(multiple) : number;
}

std::string size_label(const Node& node, std::size_t axis, const std::string& name) {
  if (node.is_calls) return "the number of calls";
  if (node.is_map) return "the number of keys of " + name;
  if (node.tree_shape) return "the number of nodes of " + name;
  if (node.kind == NodeKind::kRepeat) return "the number of rounds of " + name;
  if (node.kind == NodeKind::kGraph) return "the number of edges of " + name;
  if (axis == 1) return "the number of columns of " + name;
  return (node.is_grid || node.sizes.size() == 2 ? "the number of rows of " : "the count of ") +
         name;
}

std::string multiple_rule(const Node& node) {
  const std::string rule = "a multiple of " + node.modulus.value().text;
  return node.remainder == 0 ? rule : fmt::format("{} more than {}", node.remainder, rule);
}

std::string broken_rule(const Range& range, Wide number, int decimals, const Slots& slots) {
  const bool is_exact = range.exact && evaluate(*range.exact, slots) != number;
  for (const Bound& bound : range.least) {
    const Wide least = evaluate(bound.expression, slots);
    if (number < least) return (is_exact ? "" : "at least ") + show_bound(bound, least, decimals);
  }
  for (const Bound& bound : range.most) {
    const Wide most = evaluate(bound.expression, slots);
    if (number > most) return (is_exact ? "" : "at most ") + show_bound(bound, most, decimals);
  }
  return number < 0 && number >= kLeastInt ? "at least 0" : "within 64 bits";
}

}  // namespace judge::input
