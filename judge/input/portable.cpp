// A description as JSON, for the exported validator and for cache keys.

#include <array>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "input/brackets.hpp"
#include "input/description.hpp"

namespace judge::input::portable {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items, typename Write>
Json array_json(const Items& items, const Write& write) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(write(item));
  return array;
}

/// Constants are strings, as they may have more digits than tools for JSON keep.
Json expression_json(const Expression& expression) {
  if (expression.is_constant()) return show_number(expression.number);
  if (expression.op == Expression::Op::kSlot) return Json::array({"slot", expression.slot});
  if (expression.is_of_row()) {
    const bool has_place = !expression.operands.empty();
    return Json::array({expression.sign(), expression.slot,
                        has_place ? expression_json(expression.operands[0]) : Json("1")});
  }
  return Json::array({expression.sign(), expression_json(expression.operands[0]),
                      expression_json(expression.operands[1])});
}

Json bound_json(const Bound& bound) {
  return expression_json(bound.expression);
}

/// One expression for an end of a range, which also keeps the range within 64 bits.
Json end_json(const std::vector<Bound>& bounds, Expression::Op tighter, Int widest) {
  if (bounds.size() == 1 && bounds[0].expression.op == Expression::Op::kSlot) {
    return bound_json(bounds[0]);
  }
  Expression end = constant(widest);
  for (const Bound& bound : bounds) end = combine(tighter, std::move(end), bound.expression);
  return expression_json(end);
}

Json range_json(const Range& range) {
  return {{"least", end_json(range.least, Expression::Op::kMax, kLeastInt)},
          {"most", end_json(range.most, Expression::Op::kMin, kMostInt)},
          {"exact", range.exact.has_value()}};
}

Json node_json(const Node& node);

Json count_json(const SymbolCount& count) {
  return {{"symbol", std::string(1, count.symbol)}, {"range", range_json(count.range)}};
}

Json option_json(const Option& option) {
  return {{"word", option.word},
          {"growth", option.growth},
          {"needs item", option.needs_item},
          {"then", array_json(option.then, node_json)}};
}

Json total_json(const Total& total) {
  return {{"name", total.term.text},
          {"term", bound_json(total.term)},
          {"range", range_json(total.range)}};
}

Json polygon_json(const PolygonRules& rules) {
  return {{"convex", rules.is_convex},
          {"turn", kTurnNames.at(static_cast<std::size_t>(rules.turn))}};
}

Json members_of_kind(const Node& node) {
  if (node.is_number()) {
    return {{"decimals", node.decimals},
            {"fixed", node.has_fixed_decimals},
            {"multiple of", node.modulus ? bound_json(*node.modulus) : Json()},
            {"remainder", show_number(node.remainder)},
            {"tree shape",
             node.tree_shape ? kTreeShapeNames.at(static_cast<std::size_t>(*node.tree_shape)) : ""},
            {"not", array_json(node.excluded, bound_json)}};
  }
  if (node.kind == NodeKind::kString) {
    return {{"of", utf8_of(node.alphabet)},
            {"grid", node.is_grid},
            {"pairs", node.is_balanced ? utf8_of(brackets_in(node.alphabet).pairs) : ""},
            {"counts", array_json(node.symbol_counts, count_json)}};
  }
  if (node.kind == NodeKind::kChoice) return {{"options", array_json(node.options, option_json)}};
  if (node.kind == NodeKind::kRepeat) {
    return {{"body", array_json(node.body, node_json)},
            {"polygon", node.polygon ? polygon_json(*node.polygon) : Json()},
            {"key", node.key_slots},
            {"until", node.terminator ? Json(*node.terminator) : Json()}};
  }
  const GraphRules& rules = node.graph;
  return {{"body", array_json(node.body, node_json)},
          {"vertices", expression_json(rules.vertices)},
          {"base", rules.base},
          {"tree", rules.is_tree},
          {"directed", rules.directed},
          {"connected", rules.connected},
          {"acyclic", rules.acyclic},
          {"loops", rules.loops},
          {"parallel", rules.parallel},
          {"shape", kShapeNames.at(static_cast<std::size_t>(rules.shape))}};
}

Json members_for_functions(const Node& node) {
  const auto source_json = [](const SizeSource& source) {
    return Json{{"argument", source.argument},
                {"depth", source.depth},
                {"size", expression_json(source.size)}};
  };
  return {{"argument", node.argument ? Json(*node.argument) : Json()},
          {"inferred", node.is_inferred},
          {"size sources", array_json(node.size_sources, source_json)},
          {"tuple", node.is_tuple},
          {"calls", node.is_calls},
          {"call", node.is_call}};
}

Json node_json(const Node& node) {
  constexpr std::array kKinds{"int", "real", "string", "choice", "graph", "repeat", "line end"};
  constexpr std::array kOrders{"any", "ascending", "descending"};
  Json json = {{"kind", kKinds.at(static_cast<std::size_t>(node.kind))}};
  if (node.kind == NodeKind::kLineEnd) return json;
  json.update({{"name", node.name},
               {"slot", node.slot},
               {"range", range_json(node.range)},
               {"sizes", array_json(node.sizes, range_json)},
               {"totals", array_json(node.totals, total_json)},
               {"keeps row", node.keeps_row},
               {"style", node.style},
               {"block", node.is_block},
               {"indexed", node.has_index},
               {"distinct", node.distinct},
               {"order", kOrders.at(static_cast<std::size_t>(node.order))}});
  json.update(members_of_kind(node));
  json.update(members_for_functions(node));
  return json;
}

std::string description_json(const InputDescription& description) {
  const Json json = {{"slots", description.slot_count},
                     {"nodes", array_json(description.nodes, node_json)}};
  return json.dump(-1, ' ', /*ensure_ascii=*/true);
}

}  // namespace
}  // namespace judge::input::portable

namespace judge::input {

std::string portable_json(const Description& description) {
  return portable::description_json(*description);
}

std::string identity_of(const Description& description) {
  const auto& function = description->function;
  return (function ? to_string(*function) : "") + portable::description_json(*description);
}

}  // namespace judge::input
