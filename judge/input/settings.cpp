#include "input/settings.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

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
bool is_run(char first, char last) {
  const auto within = [&](char least, char most) { return first >= least && last <= most; };
  return first < last && (within('a', 'z') || within('A', 'Z') || within('0', '9') || last == '~');
}

void tighten_alphabet(Node& node, const Yaml& yaml) {
  const std::string text = join(yaml.texts(), "");
  std::array<bool, 256> listed{};
  for (std::size_t i = 0; i < text.size(); ++i) {
    const int first = static_cast<unsigned char>(text[i]);
    if (first < ' ' || first > '~') yaml.fail("\"of\" can hold only printable ASCII characters");
    if (i + 2 < text.size() && text[i + 1] == '-' && is_run(text[i], text[i + 2])) i += 2;
    for (int byte = first; byte <= text[i]; ++byte) listed.at(byte) = true;
  }
  node.alphabet.clear();
  for (int byte = 0; byte < 256; ++byte) {
    node.in_alphabet.at(byte) = node.in_alphabet.at(byte) && listed.at(byte);
    if (node.in_alphabet.at(byte)) node.alphabet += static_cast<char>(byte);
  }
  if (node.alphabet.empty()) yaml.fail(fmt::format("this leaves {} no characters", node.name));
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

Bound read_total_term(const Node& repeat, const Yaml& key) {
  Scope scope;
  for (const Node& part : repeat.body) {
    if (part.kind == NodeKind::kLineEnd || part.kind == NodeKind::kChoice) continue;
    const bool is_number = part.is_single() && part.is_number();
    if (part.name == key.text() && part.is_single() && !is_number) {
      return {{.op = Op::kSlot, .slot = part.slot}, "len(" + part.name + ")", key.place()};
    }
    scope.push_back({part.name, part.slot, is_number ? Name::Holds::kNumber : Name::Holds::kLength,
                     is_number ? part.decimals : 0});
  }
  return read_bound(key, scope);
}

void tighten_rules(Node& node, const Yaml& settings) {
  if (node.kind == NodeKind::kGraph) return tighten_graph(node.graph, settings);
  if (const auto yaml = settings.find("distinct")) {
    if (node.kind == NodeKind::kRepeat) return tighten_keys(node, *yaml);
    if (yaml->boolean() && node.is_single()) {
      yaml->fail(
          "one value cannot be distinct; give it a \"count\", or put \"distinct\" on its repeat");
    }
    node.distinct |= yaml->boolean();
  }
  if (const auto yaml = settings.find("of")) tighten_alphabet(node, *yaml);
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
