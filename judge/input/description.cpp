#include "input/description.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge::input {
namespace {

std::string identity(const std::vector<Bound>& bounds) {
  std::vector<std::string> terms;
  terms.reserve(bounds.size());
  for (const Bound& bound : bounds) terms.push_back(canonical(bound.expression));
  std::ranges::sort(terms);
  return join(terms, ";");
}

std::string identity(const Range& range) {
  return fmt::format("[{}..{}{}]", identity(range.least), identity(range.most),
                     range.exact ? " exact" : "");
}

std::string counted(const std::string& text) {
  return fmt::format("{}:{}", text.size(), text);
}

std::string identity(const GraphRules& rules) {
  return fmt::format(" graph {} {} {:d}{:d}{:d}{:d}{:d}{:d} {}", canonical(rules.vertices),
                     rules.base, rules.is_tree, rules.directed, rules.connected, rules.acyclic,
                     rules.loops, rules.parallel, static_cast<int>(rules.shape));
}

std::string identity(const Sequence& nodes);

std::string identity(const Node& node) {
  if (node.kind == NodeKind::kLineEnd) return "\n";
  std::string text =
      fmt::format("({} {} {} {:d}{:d}{:d}{:d}{:d} {} {} not {} of {}", static_cast<int>(node.kind),
                  node.name, identity(node.range), node.is_block, node.has_index, node.distinct,
                  node.has_fixed_decimals, node.is_grid, static_cast<int>(node.order),
                  node.decimals, identity(node.excluded), counted(node.alphabet));
  for (const Range& size : node.sizes) text += " size " + identity(size);
  for (const SymbolCount& count : node.symbol_counts) {
    text += fmt::format(" count {}{}", count.symbol, identity(count.range));
  }
  for (const Option& option : node.options) {
    text += fmt::format(" option {}({})", counted(option.word), identity(option.then));
  }
  for (const Total& total : node.totals) {
    text += fmt::format(" total {}{}", canonical(total.term.expression), identity(total.range));
  }
  for (const std::size_t slot : node.key_slots) text += fmt::format(" key {}", slot);
  if (node.terminator) text += " until " + counted(*node.terminator);
  if (node.kind == NodeKind::kGraph) text += identity(node.graph);
  return fmt::format("{} {})", text, identity(node.body));
}

std::string identity(const Sequence& nodes) {
  std::string text;
  for (const Node& node : nodes) text += identity(node);
  return text;
}

std::string show_bound(const Bound& bound, Wide number, int decimals) {
  std::string shown = show_number(number, decimals);
  if (bound.expression.is_constant() || bound.text.empty()) return shown;
  return fmt::format("{} ({})", bound.text, shown);
}

}  // namespace

const std::vector<std::string>& shape_names() {
  static const std::vector<std::string> kNames{"any",    "random", "path",    "star", "caterpillar",
                                               "binary", "broom",  "shallow", "deep"};
  return kNames;
}

Wide most_edges(const GraphRules& rules, Wide vertices) {
  if (vertices <= 0) return 0;
  if (rules.acyclic && !rules.directed) return vertices - 1;
  const Wide pairs = multiply(vertices, vertices - 1) / (rules.directed && !rules.acyclic ? 1 : 2);
  const Wide simple = pairs + (rules.loops ? vertices : 0);
  return rules.parallel && simple > 0 ? kHuge : simple;
}

std::string size_label(const Node& node, std::size_t axis, const std::string& name) {
  if (node.kind == NodeKind::kRepeat) return "the number of rounds of " + name;
  if (node.kind == NodeKind::kGraph) return "the number of edges of " + name;
  if (axis == 1) return "the number of columns of " + name;
  return (node.is_grid || node.sizes.size() == 2 ? "the number of rows of " : "the count of ") +
         name;
}

std::string broken_rule(const Range& range, Wide number, int decimals,
                        const std::vector<Int>& slots) {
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

std::string identity_of(const Description& description) {
  const auto& function = description->function;
  return fmt::format("input 1 {}\n{}", function ? to_string(*function) : "text",
                     identity(description->nodes));
}

}  // namespace judge::input
