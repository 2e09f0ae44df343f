#include "input/settings.hpp"

#include <set>
#include <span>

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "input/brackets.hpp"
#include "input/polygon.hpp"

namespace judge::input {
namespace {

using Op = Expression::Op;

Bound parse_bound(const Yaml& yaml, std::string_view text, const Scope& scope, int decimals) {
  return {yaml.parse([&](const std::string&) { return parse_expression(text, scope, decimals); }),
          std::string(trim(text)), yaml.place()};
}

/// Keeps one constant at most, the one that `tighter` picks.
void add_bound(std::vector<Bound>& bounds, const Bound& bound, Op tighter) {
  const Expression& added = bound.expression;
  // The constant of min(n, 100) is a bound of its own, which tests should reach too.
  if (added.op == tighter && (added.operands[0].is_constant() || added.operands[1].is_constant())) {
    for (const Expression& operand : added.operands) {
      add_bound(bounds, {operand, bound.text, bound.place}, tighter);
    }
    return;
  }
  for (Bound& other : bounds) {
    if (canonical(other.expression) == canonical(added)) return;
    if (!other.expression.is_constant() || !added.is_constant()) continue;
    if (apply(tighter, other.expression.number, added.number) == added.number) other = bound;
    return;
  }
  bounds.push_back(bound);
}

void check_not_empty(const Range& range, const Yaml& yaml, int decimals) {
  for (const Bound& least : range.least) {
    for (const Bound& most : range.most) {
      if (least.expression.is_constant() && most.expression.is_constant() &&
          least.expression.number > most.expression.number) {
        yaml.fail(fmt::format("the range is empty: nothing is at least {} and at most {}",
                              show_number(least.expression.number, decimals),
                              show_number(most.expression.number, decimals)));
      }
    }
  }
}

/// "a-z" is a run and "+-*" is three characters.
bool is_run(char32_t first, char32_t last) {
  const auto within = [&](char32_t least, char32_t most) { return first >= least && last <= most; };
  return first < last &&
         (within('a', 'z') || within('A', 'Z') || within('0', '9') || last == '~' || first > '~');
}

bool is_control_or_surrogate(char32_t code) {
  return code < ' ' || (code > '~' && code < 0xa0) || (code >= 0xd800 && code < 0xe000);
}

void tighten_alphabet(Node& node, const Yaml& yaml) {
  const std::u32string text = characters_of(join(yaml.texts(), ""));
  if (std::ranges::any_of(text, is_control_or_surrogate))
    yaml.fail("\"of\" can hold only printable characters");
  std::set<char32_t> listed;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char32_t first = text[i];
    if (i + 2 < text.size() && text[i + 1] == '-' && is_run(first, text[i + 2])) i += 2;
    for (char32_t code = first; code <= text[i]; ++code) listed.insert(code);
  }
  if (node.alphabet.empty()) node.alphabet.assign(listed.begin(), listed.end());
  std::erase_if(node.alphabet, [&](char32_t code) {
    return !listed.contains(code) || is_control_or_surrogate(code);
  });
  if (node.alphabet.empty()) yaml.fail(fmt::format("this leaves {} no characters", node.name));
  for (char32_t code = 0; code <= '~'; ++code)
    node.in_alphabet.at(code) = std::ranges::binary_search(node.alphabet, code);
}

void tighten_brackets(Node& node, const Yaml& settings) {
  if (const auto yaml = settings.find("balanced")) node.is_balanced |= yaml->boolean();
  if (!node.is_balanced) return;
  if (brackets_in(node.alphabet).pairs.empty())
    settings.fail("a balanced string needs (), [], {} or <> among its characters");
  if (!node.symbol_counts.empty()) settings.fail("a balanced string cannot have counts too");
}

void tighten_multiples(Node& node, const Yaml& settings) {
  const auto modulus = settings.find("multiple_of");
  const auto remainder = settings.find("remainder");
  if (remainder && !modulus) remainder->fail(R"("remainder" needs "multiple_of")");
  if (!modulus) return;
  if (node.modulus) modulus->fail(node.name + " must be a multiple of something already");
  const Bound bound = read_bound(*modulus, node.scope);
  const bool is_constant = bound.expression.is_constant();
  if (is_constant && bound.expression.number < 1) modulus->fail("this must be at least 1");
  node.modulus = bound;
  if (remainder)
    node.remainder = remainder->integer(
        0, is_constant ? static_cast<Int>(bound.expression.number) - 1 : kMostInt);
}

void tighten_binary_tree(Node& node, const Yaml& settings) {
  if (const auto yaml = settings.find("search"); yaml && yaml->boolean()) {
    if (node.order == Order::kDescending)
      yaml->fail(node.name + " is already sorted the other way");
    node.order = Order::kAscending;
    node.distinct = true;
  }
  if (const auto yaml = settings.find("shape")) {
    const auto shape = static_cast<TreeShape>(yaml->choice("shape", kTreeShapeNames));
    if (node.tree_shape != TreeShape::kAny && shape != node.tree_shape)
      yaml->fail("it has another shape already");
    node.tree_shape = shape;
  }
}

/// The corners of a polygon are distinct, and at least three.
void tighten_polygon(Node& node, const Yaml& settings) {
  const auto kind = settings.find("polygon");
  const auto turn = settings.find("turn");
  if (turn && !kind && !node.polygon) turn->fail(R"("turn" needs "polygon")");
  if (!kind && !turn) return;
  if (!is_points(node)) settings.fail("only points can make a polygon");
  PolygonRules rules = node.polygon.value_or(PolygonRules{.turn = PolygonRules::Turn::kAny});
  if (kind) rules.is_convex |= kind->choice("polygon", {"simple", "convex"}) == 1;
  if (turn && rules.turn != PolygonRules::Turn::kAny) turn->fail("it has a way to turn already");
  if (turn) rules.turn = static_cast<PolygonRules::Turn>(turn->choice("turn", kTurnNames));
  if (!turn && !node.polygon) rules.turn = PolygonRules::Turn::kCounterclockwise;
  node.polygon = rules;
  add_bound(node.sizes[0].least, {constant(3), "3", settings.place()}, Op::kMax);
  node.key_slots = {node.body[0].slot, node.body[1].slot};
  for (Node& part : std::span(node.body).first(2)) {
    part.is_key = true;
    add_bound(part.range.least, {constant(-kFarthestCorner), "", settings.place()}, Op::kMax);
    add_bound(part.range.most, {constant(kFarthestCorner), "", settings.place()}, Op::kMin);
  }
}

void tighten_order(Node& node, const Yaml& yaml) {
  Order order = Order::kAscending;
  if (yaml.text() == "descending") {
    order = Order::kDescending;
  } else if (yaml.text() != "ascending" && !yaml.boolean()) {
    return;
  }
  if (node.sizes.size() != 1 || node.kind == NodeKind::kChoice) {
    yaml.fail("only numbers or strings with a \"count\" can be sorted");
  }
  if (node.order != Order::kAny && node.order != order) {
    yaml.fail(fmt::format("{} is already sorted the other way", node.name));
  }
  node.order = order;
}

void tighten_keys(Node& repeat, const Yaml& yaml) {
  const bool is_flag =
      yaml.is_scalar() && std::ranges::count(repeat.body, yaml.text(), &Node::name) == 0;
  if (is_flag && !yaml.boolean()) return;
  std::vector<std::string> names;
  for (const Node& part : repeat.body) {
    if (part.is_single() && !has_more(part)) {
      names.push_back(part.name);
    } else if (is_flag && part.kind != NodeKind::kLineEnd) {
      yaml.fail(
          fmt::format("{} is not a single value; list the names that must differ", part.name));
    }
  }
  if (!is_flag) {
    for (const Yaml& item : yaml.items()) (void)item.choice("single value", names);
    names = yaml.texts();
  }
  std::vector<std::size_t> slots;
  for (const Node& part : repeat.body) {
    if (std::ranges::count(names, part.name) > 0) slots.push_back(part.key_slot());
  }
  // The fewer values that must differ together, the stricter the rule.
  if (!repeat.key_slots.empty()) {
    if (slots.empty() || std::ranges::includes(slots, repeat.key_slots)) return;
    if (!std::ranges::includes(repeat.key_slots, slots)) {
      yaml.fail("this must list some of the values that are distinct together already");
    }
  }
  repeat.key_slots = slots;
  for (Node& part : repeat.body) part.is_key = std::ranges::count(names, part.name) > 0;
}

void tighten_graph(GraphRules& rules, const Yaml& settings) {
  if (const auto yaml = settings.find("connected")) rules.connected |= yaml->boolean();
  if (const auto yaml = settings.find("acyclic")) rules.acyclic |= yaml->boolean();
  if (const auto yaml = settings.find("loops")) rules.loops &= yaml->boolean();
  if (const auto yaml = settings.find("parallel")) rules.parallel &= yaml->boolean();
  if (rules.acyclic) rules.loops = false;
  if (rules.acyclic && !rules.directed) rules.parallel = false;
  if (const auto yaml = settings.find("shape")) {
    const auto shape = static_cast<Shape>(yaml->choice("shape", kShapeNames));
    if (rules.shape != Shape::kAny && shape != rules.shape)
      yaml->fail("it has another shape already");
    rules.shape = shape;
  }
}

bool depends_on_index(const Node& node) {
  const auto uses_index = [&](const Bound& bound) {
    return std::ranges::count(slots_in(bound.expression), node.index_slot()) > 0;
  };
  return std::ranges::any_of(node.range.least, uses_index) ||
         std::ranges::any_of(node.range.most, uses_index);
}

}  // namespace

Bound read_bound(const Yaml& yaml, const Scope& scope, int decimals) {
  return parse_bound(yaml, yaml.text(), scope, decimals);
}

std::optional<Expression> tighten(Range& range, const Yaml& yaml, const Scope& scope,
                                  int decimals) {
  if (yaml.is_list()) yaml.fail("write a range as LEAST..GREATEST, such as 1..100");
  const std::string_view text = yaml.text();
  const std::size_t dots = text.find("..");
  const bool is_one = dots == std::string_view::npos;
  // 1-100 would be the one value -99.
  if (const auto ends = split(text, '-');
      is_one && ends.size() == 2 && parse_number(trim(ends[0])) &&
      parse_number(trim(ends[0])) < parse_number(trim(ends[1]))) {
    yaml.fail("write a range with two dots: " + join(ends, ".."));
  }
  const Bound least = parse_bound(yaml, text.substr(0, dots), scope, decimals);
  add_bound(range.least, least, Op::kMax);
  add_bound(range.most, is_one ? least : parse_bound(yaml, text.substr(dots + 2), scope, decimals),
            Op::kMin);
  check_not_empty(range, yaml, decimals);
  return is_one ? std::optional(least.expression) : std::nullopt;
}

void tighten_total(Range& range, const Yaml& yaml, const Scope& scope) {
  if (yaml.text().find("..") == std::string::npos) {
    add_bound(range.most, read_bound(yaml, scope), Op::kMin);
  } else {
    tighten(range, yaml, scope);
  }
}

Scope scope_before_elements(const Node& node) {
  return {node.scope.begin(), node.scope.end() - (node.has_index ? 1 : 0)};
}

Bound read_total_term(const Node& repeat, const Yaml& key) {
  Scope scope;
  for (const Node& part : repeat.body) {
    if (part.kind == NodeKind::kLineEnd || part.kind == NodeKind::kChoice) continue;
    if (part.name == key.text() && part.is_single() && !part.is_number()) {
      return {{.op = Op::kSlot, .slot = part.slot}, "len(" + part.name + ")", key.place()};
    }
    scope.push_back(name_of(part));
  }
  return read_bound(key, scope);
}

void tighten_rules(Node& node, const Yaml& settings) {
  if (node.kind == NodeKind::kGraph) return tighten_graph(node.graph, settings);
  if (node.kind == NodeKind::kRepeat) {
    if (const auto yaml = settings.find("distinct")) tighten_keys(node, *yaml);
    return tighten_polygon(node, settings);
  }
  if (node.tree_shape) tighten_binary_tree(node, settings);
  tighten_multiples(node, settings);
  if (const auto yaml = settings.find("distinct")) {
    if (yaml->boolean() && node.is_single()) {
      yaml->fail(
          "one value cannot be distinct; give it a \"count\", or put \"distinct\" on its repeat");
    }
    node.distinct |= yaml->boolean();
  }
  if (const auto yaml = settings.find("of")) tighten_alphabet(node, *yaml);
  tighten_brackets(node, settings);
  if (const auto yaml = settings.find("sorted")) tighten_order(node, *yaml);
  if (const auto yaml = settings.find("not")) {
    for (const Yaml& item : yaml->items()) {
      node.excluded.push_back(read_bound(item, node.scope, node.decimals));
    }
  }
  if ((node.distinct || node.order != Order::kAny) && depends_on_index(node)) {
    settings.fail("values whose range depends on their index cannot also be distinct or sorted");
  }
}

void check_commas(const Yaml& settings) {
  for (const Yaml::Entry& entry : settings.entries()) {
    if (entry.value.is_null() && entry.key.text().find(')') != std::string::npos) {
      entry.key.fail("a comma ends a value here; put quotes around it, as in \"1..min(n, 100)\"");
    }
  }
}

void fail_at(const Node& node, std::string_view message) {
  throw InputError(fmt::format("{}: {}", node.place, message));
}

}  // namespace judge::input
