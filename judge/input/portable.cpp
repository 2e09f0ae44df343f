#include "input/portable.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/description.hpp"

namespace judge::input::portable {
namespace {

using Members = std::vector<std::string>;

/// One character for each byte, since the script reads its input as Latin-1.
std::string text_json(std::string_view text) {
  std::string json = "\"";
  for (const char byte : text) {
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
    json += is_plain ? std::string(1, byte) : fmt::format("\\u{:04x}", byte & 0xff);
  }
  return json + '"';
}

template <typename Json>
std::string member(std::string_view key, const Json& json) {
  return fmt::format("\"{}\": {}", key, json);
}

std::string object_json(const Members& members) {
  return "{" + join(members, ", ") + "}";
}

template <typename Items, typename Write>
std::string array_json(const Items& items, const Write& write) {
  std::vector<std::string> elements;
  elements.reserve(items.size());
  for (const auto& item : items) elements.push_back(write(item));
  return "[" + join(elements, ", ") + "]";
}

/// Constants are strings, as they may have more digits than tools for JSON keep.
std::string expression_json(const Expression& expression) {
  if (expression.is_constant()) return text_json(show_number(expression.number));
  if (expression.op == Expression::Op::kSlot) return fmt::format("[\"slot\", {}]", expression.slot);
  constexpr std::array kSigns{"", "", "+", "-", "*", "/", "^", "min", "max"};
  return fmt::format("[\"{}\", {}, {}]", kSigns.at(static_cast<std::size_t>(expression.op)),
                     expression_json(expression.operands[0]),
                     expression_json(expression.operands[1]));
}

std::string bound_json(const Bound& bound) {
  return expression_json(bound.expression);
}

/// One expression for an end of a range, which also keeps the range within 64 bits.
std::string end_json(const std::vector<Bound>& bounds, Expression::Op tighter, Int widest) {
  if (bounds.size() == 1 && bounds[0].expression.op == Expression::Op::kSlot) {
    return bound_json(bounds[0]);
  }
  Expression end = constant(widest);
  for (const Bound& bound : bounds) end = combine(tighter, std::move(end), bound.expression);
  return expression_json(end);
}

std::string range_json(const Range& range) {
  return object_json({member("least", end_json(range.least, Expression::Op::kMax, kLeastInt)),
                      member("most", end_json(range.most, Expression::Op::kMin, kMostInt)),
                      member("exact", range.exact.has_value())});
}

std::string node_json(const Node& node);

std::string count_json(const SymbolCount& count) {
  return object_json(
      {member("symbol", text_json({&count.symbol, 1})), member("range", range_json(count.range))});
}

std::string option_json(const Option& option) {
  return object_json(
      {member("word", text_json(option.word)), member("then", array_json(option.then, node_json))});
}

std::string total_json(const Total& total) {
  return object_json({member("name", text_json(total.term.text)),
                      member("term", bound_json(total.term)),
                      member("range", range_json(total.range))});
}

Members members_of_kind(const Node& node) {
  if (node.is_number()) {
    return {member("decimals", node.decimals), member("fixed", node.has_fixed_decimals),
            member("not", array_json(node.excluded, bound_json))};
  }
  if (node.kind == Kind::kString) {
    return {member("of", text_json(node.alphabet)), member("grid", node.is_grid),
            member("counts", array_json(node.symbol_counts, count_json))};
  }
  if (node.kind == Kind::kChoice) return {member("options", array_json(node.options, option_json))};
  if (node.kind == Kind::kRepeat) {
    const auto slot_json = [](std::size_t slot) { return std::to_string(slot); };
    return {member("body", array_json(node.body, node_json)),
            member("totals", array_json(node.totals, total_json)),
            member("key", array_json(node.key_slots, slot_json)),
            member("until", node.terminator ? text_json(*node.terminator) : "null")};
  }
  const GraphRules& rules = node.graph;
  return {member("body", array_json(node.body, node_json)),
          member("vertices", expression_json(rules.vertices)),
          member("base", rules.base),
          member("directed", rules.directed),
          member("connected", rules.connected),
          member("acyclic", rules.acyclic),
          member("loops", rules.loops),
          member("parallel", rules.parallel),
          member("shape", text_json(shape_names().at(static_cast<std::size_t>(rules.shape))))};
}

std::string node_json(const Node& node) {
  constexpr std::array kKinds{"int", "real", "string", "choice", "graph", "repeat", "line end"};
  constexpr std::array kOrders{"any", "ascending", "descending"};
  const std::string kind =
      member("kind", text_json(kKinds.at(static_cast<std::size_t>(node.kind))));
  if (node.kind == Kind::kLineEnd) return object_json({kind});
  return object_json({kind, member("name", text_json(node.name)), member("slot", node.slot),
                      member("range", range_json(node.range)),
                      member("sizes", array_json(node.sizes, range_json)),
                      member("block", node.is_block), member("indexed", node.has_index),
                      member("distinct", node.distinct),
                      member("order", text_json(kOrders.at(static_cast<std::size_t>(node.order)))),
                      join(members_of_kind(node), ", ")});
}

std::string description_json(const InputDescription& description) {
  return object_json({member("slots", description.slot_count),
                      member("nodes", array_json(description.nodes, node_json))});
}

}  // namespace
}  // namespace judge::input::portable

namespace judge {

std::string portable_json(const Description& description) {
  if (description->function) throw JudgeError("a function's arguments have no portable validator");
  return input::portable::description_json(*description);
}

}  // namespace judge
