#include "input/reader.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge::input {
namespace {

constexpr std::size_t kMostValues = 500;
constexpr int kDeepestNesting = 8;

const std::vector<std::string> kValueKinds{"int",         "real",   "string", "choice",
                                           "permutation", "grid",   "tree",   "graph",
                                           "repeat",      "points", "map"};

}  // namespace

std::optional<std::string> unnamed_kind(const Yaml& item) {
  for (const Yaml::Entry& entry : item.entries()) {
    const std::string& key = entry.key.text();
    if (entry.value.is_map()) continue;
    if (key == "matrix") return key;
    // Without what they must have, these are the names of numbers.
    if ((key == "points" && !item.find("of")) || (key == "map" && !item.find("values"))) continue;
    if (std::ranges::count(kValueKinds, key) > 0 && !item.find("matrix")) return key;
  }
  return std::nullopt;
}

Sequence DescriptionReader::read_lines(const Yaml& lines) {
  Sequence nodes;
  for (const Yaml& item : lines.items()) {
    const Sequence line = read_values(item);
    const auto block = std::ranges::find_if(line, &Node::is_block);
    if (block != line.end() && line.size() > 1 && !description_.function) {
      fail_at(*block, block->name + " takes whole lines, so it needs an item of its own");
    }
    nodes.insert(nodes.end(), line.begin(), line.end());
    if (block == line.end()) nodes.emplace_back();
  }
  if (nodes.empty()) lines.fail("this list is empty; give it an item for each line");
  return nodes;
}

Sequence DescriptionReader::read_values(const Yaml& item) {
  check_commas(item);
  if (depth_ == 0 && description_.function && description_.function->is_class() &&
      item.find("methods"))
    return {read_calls(item)};
  if (const auto kind = unnamed_kind(item)) return {read_value(*kind, item, item)};
  Sequence nodes;
  for (const Yaml::Entry& entry : item.entries()) {
    const Node& node = nodes.emplace_back(read_value(entry.key.text(), entry.key, entry.value));
    declare(entry.key, name_of(node));
  }
  return nodes;
}

/// Values that share a line with what comes before them, and whose names end with them.
Sequence DescriptionReader::read_inline(const Yaml& values) {
  const Scope outer = scope_;
  Sequence nodes = values.is_null() ? Sequence{} : read_values(values);
  for (const Node& node : nodes) {
    if (node.is_block && !description_.function)
      fail_at(node, node.name + " takes whole lines, so it cannot stand here");
  }
  scope_ = outer;
  return nodes;
}

void DescriptionReader::declare(const Yaml& place, const Name& name) {
  if (!is_name(name.text))
    place.fail(quote(name.text) + " cannot be a name; use letters, digits and _");
  if (std::ranges::count(scope_, name.text, &Name::text) > 0) {
    place.fail(fmt::format("an earlier value is named {} too; rename one", quote(name.text)));
  }
  scope_.push_back(name);
}

Range DescriptionReader::new_range() {
  return {.id = description_.range_count++};
}

Range DescriptionReader::read_size(const Yaml& yaml) {
  Range range = new_range();
  range.exact = tighten(range, yaml, scope_);
  if (range.most[0].expression.number < 0) yaml.fail("a size cannot be negative");
  return range;
}

std::vector<Range> DescriptionReader::read_two_sizes(const Yaml& yaml) {
  if (yaml.items().size() != 2) yaml.fail("write the size as [ROWS, COLUMNS]");
  return {read_size(yaml.items()[0]), read_size(yaml.items()[1])};
}

Node DescriptionReader::new_node(const std::string& name, const Yaml& place) {
  if (description_.slot_count >= 2 * kMostValues) place.fail("there are more than 500 values");
  description_.slot_count += 2;
  return {.kind = NodeKind::kInt,
          .name = name,
          .place = place.place(),
          .scope = scope_,
          .slot = description_.slot_count - 2,
          .range = new_range()};
}

Node DescriptionReader::read_value(const std::string& name, const Yaml& place,
                                   const Yaml& settings) {
  Node node = new_node(name, place);
  if (++depth_ > kDeepestNesting) place.fail("values are nested more than 8 deep");
  const Scope outer = scope_;
  if (settings.is_scalar()) {
    node.range.exact = tighten(node.range, settings, scope_);
  } else {
    read_settings(node, settings);
  }
  scope_ = outer;
  --depth_;
  return node;
}

void DescriptionReader::read_settings(Node& node, const Yaml& settings) {
  check_commas(settings);
  Words found;
  for (const std::string& kind : kValueKinds) {
    if (settings.find(kind)) found.push_back(kind);
  }
  if (found.size() > 1) {
    settings.fail(fmt::format("{} cannot be both {} and {}", node.name, found[0], found[1]));
  }
  if (found.empty()) {
    const std::string first = settings.entries().empty() ? "" : settings.entries()[0].key.text();
    if (first.find(':') != std::string::npos) settings.allow_keys(node.name, kValueKinds);
    settings.fail(fmt::format("{} needs a kind; {}", node.name, suggest(first, kValueKinds)));
  }
  const std::string& kind = found[0];
  if (kind == "repeat") {
    read_repeat(node, settings);
  } else if (kind == "points") {
    read_points(node, settings);
  } else if (kind == "map") {
    read_map(node, settings);
  } else if (kind == "tree" && settings.find("values")) {
    read_binary_tree(node, settings);
  } else if (kind == "tree" || kind == "graph") {
    read_graph(node, settings, kind == "tree");
  } else if (kind == "permutation") {
    read_permutation(node, settings);
  } else if (kind == "grid" || kind == "string") {
    read_string(node, settings, kind == "grid");
  } else if (kind == "choice") {
    read_choice(node, settings);
  } else {
    read_number(node, settings, kind);
  }
  tighten_rules(node, settings);
}

Description read_description(const Yaml& input, const Signature* function) {
  auto description = std::make_shared<InputDescription>();
  if (function != nullptr) description->function = *function;
  description->nodes = DescriptionReader(*description).read_lines(input);
  analyse(*description, nullptr);
  if (function) {
    fit_signature(*description, input);
  } else {
    check_layout(*description);
  }
  return description;
}

}  // namespace judge::input
