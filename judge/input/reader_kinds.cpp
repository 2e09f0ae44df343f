#include <fmt/core.h>

#include "base/text.hpp"
#include "input/reader.hpp"

namespace judge::input {
namespace {

using Op = Expression::Op;

constexpr std::size_t kLongestWord = 200;  // within what the scanner can look ahead
constexpr long kUsualDecimals = 6;

bool flag(const Yaml& settings, std::string_view key) {
  const auto yaml = settings.find(key);
  return yaml && yaml->boolean();
}

Int base_of(const Yaml& settings) {
  const auto yaml = settings.find("base");
  return yaml ? yaml->integer(0, 1) : 1;
}

}  // namespace

/// Reads what makes a row or a block of a value. `keys` are the others that it may have.
void DescriptionReader::read_sizes(Node& node, const Yaml& settings, Words keys) {
  keys.insert(keys.end(), {"count", "vertical", "matrix", "distinct", "sorted"});
  settings.allow_keys(node.name, keys);
  const auto count = settings.find("count");
  if (const auto matrix = settings.find("matrix")) {
    if (count) count->fail("a matrix has its size already; remove \"count\"");
    node.sizes = read_two_sizes(*matrix);
    node.is_block = true;
  } else if (count) {
    node.sizes = {read_size(*count)};
    node.is_block = flag(settings, "vertical");
  }
  for (const char* key : {"vertical", "index"}) {
    if (!count && settings.find(key)) settings.at(key).fail(quote(key) + " needs a \"count\"");
  }
}

void DescriptionReader::read_row_total(Node& node, const Yaml& settings) {
  const auto total = settings.find("total");
  if (!total) return;
  if (node.is_single()) total->fail("one value has no total; put \"total\" on its repeat");
  node.totals.push_back(
      {{{.op = Op::kSum, .slot = node.slot}, node.name, total->place()}, new_range()});
  tighten_total(node.totals[0].range, *total, scope_before_elements(node));
}

void DescriptionReader::read_index(Node& node, const Yaml& settings) {
  const auto index = settings.find("index");
  if (!index) return;
  declare(*index, {index->text(), node.index_slot()});
  if (node.kind == NodeKind::kRepeat) return;
  node.has_index = true;
  node.scope = scope_;
}

void DescriptionReader::read_number(Node& node, const Yaml& settings, const std::string& kind) {
  Words keys{kind, "not", "index"};
  if (kind == "int") keys.insert(keys.end(), {"multiple_of", "remainder", "total"});
  if (kind == "real") {
    keys.insert(keys.end(), {"decimals", "fixed"});
    node.kind = NodeKind::kReal;
    const auto decimals = settings.find("decimals");
    node.decimals =
        static_cast<int>(decimals ? decimals->integer(1, kMostDecimals) : kUsualDecimals);
    node.has_fixed_decimals = flag(settings, "fixed");
  }
  read_sizes(node, settings, keys);
  read_index(node, settings);
  node.range.exact = tighten(node.range, settings.at(kind), scope_, node.decimals);
  read_row_total(node, settings);
}

void DescriptionReader::read_permutation(Node& node, const Yaml& settings) {
  settings.allow_keys(node.name, {"permutation", "base", "vertical"});
  const Bound size = read_bound(settings.at("permutation"), scope_);
  const Int base = base_of(settings);
  node.sizes = {read_size(settings.at("permutation"))};
  node.range.least = {{constant(base), "", size.place}};
  node.range.most = {{combine(Op::kSubtract, size.expression, constant(1 - base)),
                      size.text + (base == 0 ? "-1" : ""), size.place}};
  node.distinct = true;
  node.is_block = flag(settings, "vertical");
}

void DescriptionReader::read_string(Node& node, const Yaml& settings, bool is_grid) {
  node.kind = NodeKind::kString;
  if (is_grid) {
    settings.allow_keys(node.name, {"grid", "of", "counts", "distinct", "sorted"});
    node.sizes = read_two_sizes(settings.at("grid"));
    node.range = node.sizes.back();
    node.sizes.pop_back();
    node.is_grid = node.is_block = true;
  } else {
    read_sizes(node, settings, {"string", "of", "counts", "balanced", "total"});
    node.range = read_size(settings.at("string"));
    read_row_total(node, settings);
  }
  if (!is_grid && !settings.find("of")) {
    tighten_rules(node, parse_yaml(flag(settings, "balanced") ? "of: ()" : "of: a-z", ""));
  } else {
    (void)settings.at("of");
    tighten_rules(node, settings);
  }
  if (const auto counts = settings.find("counts")) read_symbol_counts(node, *counts);
}

void DescriptionReader::read_symbol_counts(Node& node, const Yaml& counts) {
  if (node.is_balanced) counts.fail("a balanced string cannot have counts too");
  if (!node.is_single() && !node.is_grid) counts.fail("only one string or a grid can have counts");
  for (const Yaml::Entry& entry : counts.entries()) {
    const std::string& symbol = entry.key.text();
    if (symbol.size() != 1 || !node.in_alphabet.at(static_cast<unsigned char>(symbol[0]))) {
      entry.key.fail(quote(symbol) + " is not one of the characters in \"of\"" +
                     (symbol.size() > 1 ? " that are ASCII" : ""));
    }
    node.symbol_counts.push_back({symbol[0], read_size(entry.value)});
  }
  std::ranges::sort(node.symbol_counts, {}, &SymbolCount::symbol);
}

void DescriptionReader::read_choice(Node& node, const Yaml& settings) {
  node.kind = NodeKind::kChoice;
  read_sizes(node, settings, {"choice"});
  const Yaml choice = settings.at("choice");
  const auto add = [&](const Yaml& yaml, Sequence then) {
    const std::string& word = yaml.text();
    const bool is_word = std::ranges::none_of(word, is_space);
    if (printable(word) != word || (!is_word && !description_.function) ||
        word.find_first_of("\t\n") != std::string::npos) {
      yaml.fail("a choice must be one word, not " + quote(word));
    }
    if (word.empty() || word.size() > kLongestWord) yaml.fail("a choice must have 1 to 200 bytes");
    if (std::ranges::count(node.options, word, &Option::word) > 0) {
      yaml.fail(quote(word) + " is listed twice");
    }
    node.options.push_back({word, std::move(then)});
  };
  if (!choice.is_map()) {
    for (const Yaml& item : choice.items()) add(item, {});
  } else {
    if (!node.is_single()) choice.fail("words with values after them need a repeat, not a count");
    for (const Yaml::Entry& entry : choice.entries()) add(entry.key, read_inline(entry.value));
  }
  if (node.options.empty()) choice.fail("there is nothing to choose from");
}

void DescriptionReader::read_graph(Node& node, const Yaml& settings, bool is_tree) {
  settings.allow_keys(node.name, is_tree ? Words{"tree", "base", "weights", "shape"}
                                         : Words{"graph", "edges", "base", "weights", "directed",
                                                 "connected", "acyclic", "loops", "parallel"});
  const Bound vertices = read_bound(settings.at(is_tree ? "tree" : "graph"), scope_);
  node.kind = NodeKind::kGraph;
  node.is_block = true;
  node.graph = {.vertices = vertices.expression,
                .base = base_of(settings),
                .is_tree = is_tree,
                .directed = flag(settings, "directed"),
                .connected = is_tree,
                .acyclic = is_tree,
                .loops = flag(settings, "loops"),
                .parallel = flag(settings, "parallel")};
  if (is_tree) {
    const Bound edges{combine(Op::kSubtract, vertices.expression, constant(1)),
                      vertices.text + "-1", vertices.place};
    node.sizes = {{new_range().id, {edges}, {edges}, edges.expression}};
  } else {
    node.sizes = {read_size(settings.at("edges"))};
  }
  if (const auto weights = settings.find("weights")) {
    const bool has_names = weights->is_map() && !unnamed_kind(*weights);
    node.body =
        has_names ? read_inline(*weights) : Sequence{read_value("weights", *weights, *weights)};
    for (const Node& weight : node.body) {
      if (!weight.is_single()) fail_at(weight, "a weight must be a single value");
    }
  }
}

void DescriptionReader::read_repeat(Node& node, const Yaml& settings) {
  settings.allow_keys(node.name,
                      {"repeat", "lines", "values", "total", "distinct", "index", "until"});
  node.kind = NodeKind::kRepeat;
  node.sizes = {read_size(settings.at("repeat"))};
  read_index(node, settings);
  const auto values = settings.find("values");
  if (values && settings.find("lines"))
    values->fail("a repeat has \"lines\" or \"values\", not both");
  node.is_block = !values;
  node.body = values ? read_inline(*values) : read_lines(settings.at("lines"));
  if (node.body.empty()) settings.fail("there is nothing to repeat");
  if (const auto until = settings.find("until")) {
    if (values || description_.function || until->text().find('\n') != std::string::npos) {
      until->fail("\"until\" is one line of text that follows repeated lines");
    }
    if (until->text().size() > kLongestWord) until->fail("this line is longer than 200 bytes");
    node.terminator = until->text();
  }
  if (const auto totals = settings.find("total")) {
    for (const Yaml::Entry& entry : totals->entries()) {
      node.totals.push_back({read_total_term(node, entry.key), new_range()});
      tighten_total(node.totals.back().range, entry.value, node.scope);
    }
  }
}

/// A repeat of x and y.
void DescriptionReader::read_points(Node& node, const Yaml& settings) {
  settings.allow_keys(node.name, {"points", "of", "distinct", "polygon", "turn"});
  node.kind = NodeKind::kRepeat;
  node.is_block = true;
  node.sizes = {read_size(settings.at("points"))};
  const Yaml of = settings.at("of");
  const std::vector<Yaml> ranges = of.items();
  if (ranges.empty() || ranges.size() > 2) of.fail("give one range, or [RANGE OF X, RANGE OF Y]");
  node.body.push_back(read_value("x", of, ranges.front()));
  node.body.push_back(read_value("y", of, ranges.back()));
  if (!std::ranges::all_of(node.body,
                           [](const Node& part) { return part.is_single() && part.is_number(); }))
    of.fail("a coordinate is one number");
  node.body.emplace_back();
}

}  // namespace judge::input
