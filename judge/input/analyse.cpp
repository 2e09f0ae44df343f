#include <fmt/core.h>

#include "input/lookahead.hpp"
#include "input/settings.hpp"

namespace judge::input {
namespace {

struct Use {
  Node* node = nullptr;
  int depth = 0;  // the repeats and graphs around it
};

/// Whether both are single integers from a constant up to the same size.
bool are_vertices(const Node& one, const Node& other) {
  const auto size_of = [](const Node& node) {
    const bool is_vertex = node.kind == NodeKind::kInt && node.is_single() &&
                           !node.range.most[0].expression.is_constant() &&
                           node.range.least[0].expression.is_constant();
    return is_vertex ? canonical(node.range.most[0].expression) : "";
  };
  return !size_of(one).empty() && size_of(one) == size_of(other);
}

/// Marks values by what later ones do with them.
class UseFinder {
 public:
  explicit UseFinder(InputDescription& description) : owners_(description.slot_count) {
    find_owners(description.nodes, 0);
    // Backwards, since what bounds a size is a size too.
    for (std::size_t slot = owners_.size(); slot-- > 0;) {
      const Use& use = owners_[slot];
      if (use.node != nullptr) mark_uses(*use.node, use.depth);
    }
  }

 private:
  void find_owners(Sequence& nodes, int depth) {
    for (Node& node : nodes) {
      if (node.kind != NodeKind::kLineEnd) owners_[node.slot] = {&node, depth};
      node.starts_edge = depth > 0 && &node != &nodes.back() && are_vertices(node, (&node)[1]);
      for (Option& option : node.options) find_owners(option.then, depth);
      find_owners(node.body, depth + 1);
    }
  }

  /// Values less deep than `sizes_above` become sizes.
  void mark(const Expression& expression, int sizes_above, bool counts_cases = false) {
    for (const std::size_t slot : rows_in(expression)) owners_[slot].node->keeps_row = true;
    for (const std::size_t slot : slots_in(expression)) {
      const Use& owner = owners_[slot];
      if (owner.node == nullptr) continue;  // an index
      owner.node->is_used = true;
      owner.node->is_size |= owner.depth < sizes_above && owner.node->kind != NodeKind::kReal;
      owner.node->counts_cases |= counts_cases;
    }
  }

  void mark(const Range& range, int sizes_above, bool counts_cases = false) {
    for (const Bound& bound : range.least) mark(bound.expression, range.exact ? sizes_above : 0);
    for (const Bound& bound : range.most) mark(bound.expression, sizes_above, counts_cases);
  }

  void mark_lengths(const Expression& expression) {
    for (const std::size_t slot : slots_in(expression)) {
      if (owners_[slot].node != nullptr) owners_[slot].node->is_length = true;
    }
  }

  void mark_lengths(Node& node) {
    node.is_length |= !node.is_single() || node.kind == NodeKind::kString;
    std::vector<Range> lengths = node.sizes;
    if (node.kind == NodeKind::kString || (node.is_length && node.is_single()))
      lengths.push_back(node.range);
    for (const Range& range : lengths) {
      for (const Bound& bound : range.most) mark_lengths(bound.expression);
    }
    mark_lengths(node.graph.vertices);
    if (node.kind != NodeKind::kString || node.is_grid || !node.range.exact) return;
    for (const std::size_t slot : slots_in(*node.range.exact)) {
      if (owners_[slot].node != nullptr) owners_[slot].node->measures_text = true;
    }
  }

  void mark_uses(Node& node, int depth) {
    mark_lengths(node);
    const int all = depth + 2;
    const bool has_cases = node.kind == NodeKind::kRepeat && !node.totals.empty();
    node.counts_cases |= has_cases;
    for (const Range& size : node.sizes) mark(size, all, has_cases);
    for (const Total& total : node.totals) {
      mark(total.term.expression, all);
      mark(total.range, 0);
    }
    for (const SymbolCount& count : node.symbol_counts) mark(count.range, 0);
    for (const Bound& bound : node.excluded) mark(bound.expression, 0);
    if (node.modulus) mark(node.modulus->expression, 0);
    mark(node.graph.vertices, all);
    // What many values stay below, as n for queries in 1..n, is a size as well.
    const bool makes_sizes = node.kind == NodeKind::kString || node.is_size || !node.is_single();
    mark(node.range, makes_sizes ? all : depth);
  }

  std::vector<Use> owners_;  // by slot
};

/// What comes after a node.
struct Ending {
  bool of_line = false;
  bool of_file = false;
};

void check_layout(const InputDescription& description, const Sequence& nodes, Ending ending);

void check_string(const InputDescription& description, const Node& node, bool ends_line) {
  if (node.is_single() ? ends_line : node.is_block && node.sizes.size() == 1) return;
  if (node.in_alphabet[' ']) fail_at(node, node.name + " may hold spaces, so it must end its line");
  if (description.hulls[node.range.id].least == 0 && !(node.range.exact && node.is_single())) {
    fail_at(node, node.name + " may be empty, so it must end its line");
  }
}

void check_node(const InputDescription& description, const Node& node, Ending ending) {
  if (node.tree_shape || node.is_map)
    fail_at(node, node.name + " can only be an argument in a function problem");
  if (node.kind == NodeKind::kString) check_string(description, node, ending.of_line);
  if (!node.sizes.empty() && !node.sizes[0].exact && !node.terminator &&
      !(node.is_block ? ending.of_file : ending.of_line)) {
    fail_at(node, fmt::format("{} is not in the input, so nothing may follow it in the {}",
                              size_label(node, 0, node.name), node.is_block ? "file" : "line"));
  }
  for (const Option& option : node.options)
    check_layout(description, option.then, {ending.of_line});
  check_layout(description, node.body, {.of_line = node.kind == NodeKind::kGraph});
}

void check_layout(const InputDescription& description, const Sequence& nodes, Ending ending) {
  for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
    check_node(description, nodes[i], {.of_line = nodes[i + 1].kind == NodeKind::kLineEnd});
  }
  if (!nodes.empty()) check_node(description, nodes.back(), ending);
}

}  // namespace

void analyse(InputDescription& description, const Yaml* constraints) {
  Lookahead lookahead(description);
  if (!lookahead.allows(description.nodes)) {
    const std::string cause =
        fmt::format("for {}, {}", lookahead.failed_node->name, lookahead.reason);
    if (constraints != nullptr) constraints->fail("no input can meet these constraints: " + cause);
    fail_at(*lookahead.failed_node, "no input is possible: " + cause);
  }
  description.hulls = lookahead.hulls;
  const UseFinder marked(description);
  std::vector<std::size_t> sizes;
  for_each_node(description.nodes, [&](const Node& node) {
    const Interval& hull = description.hulls[node.range.id];
    if (node.is_size && !node.counts_cases && hull.least < hull.most) sizes.push_back(node.slot);
  });
  description.first_of_sizes = sizes.size() > 1 ? std::optional(sizes[0]) : std::nullopt;
}

void check_layout(const InputDescription& description) {
  check_layout(description, description.nodes, {.of_file = true});
}

}  // namespace judge::input
