#include <fmt/core.h>

#include "base/text.hpp"
#include "input/settings.hpp"

namespace judge::input {
namespace {

using Op = Expression::Op;
using Words = std::vector<std::string>;

constexpr std::size_t kMostValues = 500;
constexpr std::size_t kLongestWord = 200;  // within what the scanner can look ahead
constexpr int kDeepestNesting = 8;
constexpr long kUsualDecimals = 6;

const Words& kinds() {
  static const Words kKinds{"int",  "real", "string", "choice", "permutation",
                            "grid", "tree", "graph",  "repeat"};
  return kKinds;
}

bool flag(const Yaml& settings, std::string_view key) {
  const auto yaml = settings.find(key);
  return yaml && yaml->boolean();
}

Int base_of(const Yaml& settings) {
  const auto yaml = settings.find("base");
  return yaml ? yaml->integer(0, 1) : 1;
}

/// The kind of an item that is a value itself, such as {tree: n}, rather than a map of names.
std::optional<std::string> unnamed_kind(const Yaml& item) {
  for (const Yaml::Entry& entry : item.entries()) {
    const std::string& key = entry.key.text();
    if (entry.value.is_map()) continue;
    if (key == "matrix") return key;
    if (std::ranges::count(kinds(), key) > 0 && !item.find("matrix")) return key;
  }
  return std::nullopt;
}

class Reader {
 public:
  explicit Reader(InputDescription& description) : description_(description) {}

  Sequence read_lines(const Yaml& lines) {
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

 private:
  Sequence read_values(const Yaml& item) {
    check_commas(item);
    if (const auto kind = unnamed_kind(item)) return {read_value(*kind, item, item)};
    Sequence nodes;
    for (const Yaml::Entry& entry : item.entries()) {
      const Node& node = nodes.emplace_back(read_value(entry.key.text(), entry.key, entry.value));
      Name name{node.name, node.slot, Name::Holds::kLength};
      if (node.is_single() && node.kind == Kind::kChoice) name.holds = Name::Holds::kNothing;
      if (node.is_single() && node.is_number()) {
        name = {node.name, node.slot, Name::Holds::kNumber, node.decimals};
      }
      declare(entry.key, name);
    }
    return nodes;
  }

  /// Values that share a line with what comes before them, and whose names end with them.
  Sequence read_inline(const Yaml& values) {
    const Scope outer = scope_;
    Sequence nodes = values.is_null() ? Sequence{} : read_values(values);
    for (const Node& node : nodes) {
      if (node.is_block) fail_at(node, node.name + " takes whole lines, so it cannot stand here");
    }
    scope_ = outer;
    return nodes;
  }

  void declare(const Yaml& place, const Name& name) {
    if (!is_name(name.text))
      place.fail(quote(name.text) + " cannot be a name; use letters, digits and _");
    if (std::ranges::count(scope_, name.text, &Name::text) > 0) {
      place.fail(fmt::format("an earlier value is named {} too; rename one", quote(name.text)));
    }
    scope_.push_back(name);
  }

  Range new_range() { return {.id = description_.range_count++}; }

  Range read_size(const Yaml& yaml) {
    Range range = new_range();
    range.exact = tighten(range, yaml, scope_);
    if (range.most[0].expression.number < 0) yaml.fail("a size cannot be negative");
    return range;
  }

  std::vector<Range> read_two_sizes(const Yaml& yaml) {
    if (yaml.items().size() != 2) yaml.fail("write the size as [ROWS, COLUMNS]");
    return {read_size(yaml.items()[0]), read_size(yaml.items()[1])};
  }

  Node read_value(const std::string& name, const Yaml& place, const Yaml& settings) {
    if (description_.slot_count >= 2 * kMostValues) place.fail("there are more than 500 values");
    if (++depth_ > kDeepestNesting) place.fail("values are nested more than 8 deep");
    Node node{.kind = Kind::kInt,
              .name = name,
              .place = place.place(),
              .scope = scope_,
              .slot = description_.slot_count,
              .range = new_range()};
    description_.slot_count += 2;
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

  void read_settings(Node& node, const Yaml& settings) {
    check_commas(settings);
    Words found;
    for (const std::string& kind : kinds()) {
      if (settings.find(kind)) found.push_back(kind);
    }
    if (found.size() > 1) {
      settings.fail(fmt::format("{} cannot be both {} and {}", node.name, found[0], found[1]));
    }
    if (found.empty()) {
      const std::string first = settings.entries().empty() ? "" : settings.entries()[0].key.text();
      if (first.find(':') != std::string::npos) settings.allow_keys(node.name, kinds());
      settings.fail(fmt::format("{} needs a kind; {}", node.name, suggest(first, kinds())));
    }
    const std::string& kind = found[0];
    if (kind == "repeat") {
      read_repeat(node, settings);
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

  /// Reads what makes a row or a block of a value. `keys` are the others that it may have.
  void read_sizes(Node& node, const Yaml& settings, Words keys) {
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

  void read_index(Node& node, const Yaml& settings) {
    const auto index = settings.find("index");
    if (!index) return;
    declare(*index, {index->text(), node.index_slot()});
    if (node.kind == Kind::kRepeat) return;
    node.has_index = true;
    node.scope = scope_;
  }

  void read_number(Node& node, const Yaml& settings, const std::string& kind) {
    Words keys{kind, "not", "index"};
    if (kind == "real") {
      keys.insert(keys.end(), {"decimals", "fixed"});
      node.kind = Kind::kReal;
      const auto decimals = settings.find("decimals");
      node.decimals =
          static_cast<int>(decimals ? decimals->integer(1, kMostDecimals) : kUsualDecimals);
      node.has_fixed_decimals = flag(settings, "fixed");
    }
    read_sizes(node, settings, keys);
    read_index(node, settings);
    node.range.exact = tighten(node.range, settings.at(kind), scope_, node.decimals);
  }

  void read_permutation(Node& node, const Yaml& settings) {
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

  void read_string(Node& node, const Yaml& settings, bool is_grid) {
    node.kind = Kind::kString;
    if (is_grid) {
      settings.allow_keys(node.name, {"grid", "of", "counts", "distinct", "sorted"});
      node.sizes = read_two_sizes(settings.at("grid"));
      node.range = node.sizes.back();
      node.sizes.pop_back();
      node.is_grid = node.is_block = true;
    } else {
      read_sizes(node, settings, {"string", "of", "counts"});
      node.range = read_size(settings.at("string"));
    }
    node.in_alphabet.fill(true);
    if (!is_grid && !settings.find("of")) {
      tighten_rules(node, parse_yaml("of: a-z", ""));
    } else {
      (void)settings.at("of");
      tighten_rules(node, settings);
    }
    if (const auto counts = settings.find("counts")) read_symbol_counts(node, *counts);
  }

  void read_symbol_counts(Node& node, const Yaml& counts) {
    if (!node.is_single() && !node.is_grid)
      counts.fail("only one string or a grid can have counts");
    for (const Yaml::Entry& entry : counts.entries()) {
      const std::string& symbol = entry.key.text();
      if (symbol.size() != 1 || node.alphabet.find(symbol) == std::string::npos) {
        entry.key.fail(quote(symbol) + " is not one of the characters in \"of\"");
      }
      node.symbol_counts.push_back({symbol[0], read_size(entry.value)});
    }
    std::ranges::sort(node.symbol_counts, {}, &SymbolCount::symbol);
  }

  void read_choice(Node& node, const Yaml& settings) {
    node.kind = Kind::kChoice;
    read_sizes(node, settings, {"choice"});
    const Yaml choice = settings.at("choice");
    const auto add = [&](const Yaml& yaml, Sequence then) {
      const std::string& word = yaml.text();
      const bool is_word = std::ranges::none_of(word, is_space);
      if (printable(word) != word || (!is_word && !description_.function) ||
          word.find_first_of("\t\n") != std::string::npos) {
        yaml.fail("a choice must be one word, not " + quote(word));
      }
      if (word.empty() || word.size() > kLongestWord)
        yaml.fail("a choice must have 1 to 200 bytes");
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

  void read_graph(Node& node, const Yaml& settings, bool is_tree) {
    settings.allow_keys(node.name, is_tree ? Words{"tree", "base", "weights", "shape"}
                                           : Words{"graph", "edges", "base", "weights", "directed",
                                                   "connected", "acyclic", "loops", "parallel"});
    const Bound vertices = read_bound(settings.at(is_tree ? "tree" : "graph"), scope_);
    node.kind = Kind::kGraph;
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

  void read_repeat(Node& node, const Yaml& settings) {
    settings.allow_keys(node.name,
                        {"repeat", "lines", "values", "total", "distinct", "index", "until"});
    node.kind = Kind::kRepeat;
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

  InputDescription& description_;
  Scope scope_;
  int depth_ = 0;
};

}  // namespace
}  // namespace judge::input

namespace judge {

Description read_description(const Yaml& input, const std::optional<Signature>& function) {
  auto description = std::make_shared<InputDescription>();
  description->function = function;
  description->nodes = input::Reader(*description).read_lines(input);
  input::analyse(*description, nullptr);
  if (function) {
    input::fit_signature(*description, input);
  } else {
    input::check_layout(*description);
  }
  return description;
}

}  // namespace judge
