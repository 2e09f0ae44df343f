#include <span>

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/settings.hpp"
#include "input/style.hpp"

namespace judge::input {
namespace {

using Words = std::vector<std::string>;

void narrow_node(Node& node, const Yaml& yaml);

void narrow_options(Node& node, const Yaml& yaml) {
  Words words;
  for (const Option& option : node.options) words.push_back(option.word);
  for (const Yaml& item : yaml.items()) (void)item.choice("choice", words);
  const Words kept = yaml.texts();
  if (kept.empty()) yaml.fail("there is nothing to choose from");
  std::erase_if(node.options,
                [&](const Option& option) { return std::ranges::count(kept, option.word) == 0; });
}

void narrow_totals(Node& node, const Yaml& totals) {
  if (node.kind != NodeKind::kRepeat)
    return tighten_total(node.totals[0].range, totals, scope_before_elements(node));
  for (const Yaml::Entry& entry : totals.entries()) {
    const std::string term = canonical(read_total_term(node, entry.key).expression);
    const auto total = std::ranges::find_if(
        node.totals, [&](const Total& other) { return canonical(other.term.expression) == term; });
    if (total == node.totals.end()) entry.key.fail("\"input\" has no such total to narrow");
    tighten_total(total->range, entry.value, node.scope);
  }
}

void narrow_symbol_counts(Node& node, const Yaml& counts) {
  for (const Yaml::Entry& entry : counts.entries()) {
    const std::string& symbol = entry.key.text();
    const auto count = std::ranges::find(node.symbol_counts, symbol[0], &SymbolCount::symbol);
    if (symbol.size() != 1 || count == node.symbol_counts.end()) {
      entry.key.fail("\"input\" has no such count to narrow");
    }
    tighten(count->range, entry.value, node.scope);
  }
}

/// Of all among these nodes, and within them, that the style is for.
void set_style(std::span<Node> nodes, const Yaml& yaml) {
  const Style& style = styles()[yaml.choice("style", style_names())];
  bool fits = false;
  for_each_node(nodes, [&](Node& node) {
    if (!style.fits(node)) return;
    node.style = style.name;
    fits = true;
  });
  if (!fits)
    yaml.fail(fmt::format("this style is for {}, and there are none here", style.subjects()));
}

/// What a plain range or list narrows.
void narrow_main(Node& node, const Yaml& yaml) {
  if (node.kind == NodeKind::kChoice) {
    narrow_options(node, yaml);
  } else if (node.kind == NodeKind::kRepeat) {
    tighten(node.sizes[0], yaml, node.scope);
  } else if (node.tree_shape) {
    yaml.fail("say what to narrow, as in {tree: 1..9} or {values: 1..9}");
  } else if (node.kind == NodeKind::kGraph || node.is_grid) {
    yaml.fail(fmt::format("narrow the sizes of {}, or give it settings such as {}", node.name,
                          node.is_grid ? "{of: \".\"}" : "{weights: 1..9}"));
  } else {
    tighten(node.range, yaml, node.scope, node.decimals);
  }
}

Words keys_for(const Node& node) {
  if (node.tree_shape) return {"tree", "values", "shape", "search", "distinct", "sorted", "not"};
  if (node.is_map) return {"map", "keys", "values"};
  if (node.is_calls) return {"repeat"};
  if (is_points(node)) return {"repeat", "points", "total", "distinct", "polygon", "turn"};
  if (node.kind == NodeKind::kRepeat) return {"repeat", "total", "distinct"};
  if (node.kind == NodeKind::kGraph) {
    Words keys = node.graph.is_tree ? Words{"shape"}
                                    : Words{"edges", "connected", "acyclic", "loops", "parallel"};
    if (node.body.size() == 1) keys.emplace_back("weights");
    return keys;
  }
  Words keys{"choice"};
  if (node.is_number()) keys = {node.kind == NodeKind::kInt ? "int" : "real", "not"};
  if (node.kind == NodeKind::kString) keys = {"string", "of", "counts", "balanced"};
  if (node.kind == NodeKind::kInt) keys.insert(keys.end(), {"multiple_of", "remainder"});
  if (!node.totals.empty()) keys.emplace_back("total");
  if (!node.is_single()) keys.insert(keys.end(), {"distinct", "sorted"});
  if (node.sizes.size() == 1) keys.emplace_back("count");
  return keys;
}

void narrow_node(Node& node, const Yaml& yaml) {
  if (!yaml.is_map()) return narrow_main(node, yaml);
  check_commas(yaml);
  Words keys = keys_for(node);
  keys.emplace_back("style");
  yaml.allow_keys("the constraints on " + node.name, keys);
  for (const Yaml::Entry& entry : yaml.entries()) {
    const std::string& key = entry.key.text();
    if (is_one_of(key, "count edges repeat points tree map"))
      tighten(node.sizes[0], entry.value, scope_before_elements(node));
    if (node.is_map && is_one_of(key, "keys values")) {
      narrow_node(node.body[key == "keys" ? 0 : 1], entry.value);
    } else if (is_one_of(key, "int real string values")) {
      tighten(node.range, entry.value, node.scope, node.decimals);
    }
    if (key == "style") set_style({&node, 1}, entry.value);
    if (key == "choice") narrow_options(node, entry.value);
    if (key == "weights") narrow_node(node.body[0], entry.value);
    if (key == "total") narrow_totals(node, entry.value);
    if (key == "counts") narrow_symbol_counts(node, entry.value);
  }
  tighten_rules(node, yaml);
}

}  // namespace

Description narrow(const Description& description, const Yaml& constraints) {
  if (constraints.entries().empty()) return description;
  std::vector<std::string> names;
  for_each_node(description->nodes, [&](const Node& node) {
    if (std::ranges::count(names, node.name) == 0) names.push_back(node.name);
  });
  check_commas(constraints);
  auto narrowed = std::make_shared<InputDescription>(*description);
  for (const Yaml::Entry& entry : constraints.entries()) {
    if (entry.key.text() == "style" && std::ranges::count(names, "style") == 0) {
      set_style(narrowed->nodes, entry.value);
      continue;
    }
    const std::string& name = names[entry.key.choice("value", names)];
    for_each_node(narrowed->nodes, [&](Node& node) {
      if (node.name == name) narrow_node(node, entry.value);
    });
  }
  analyse(*narrowed, &constraints);
  return narrowed;
}

}  // namespace judge::input
