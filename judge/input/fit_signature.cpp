#include <charconv>

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/settings.hpp"

namespace judge::input {
namespace {

bool fits(TypeKind scalar, const Interval& hull) {
  using Narrow = std::numeric_limits<std::int32_t>;
  return scalar != TypeKind::kInt || (hull.least >= Narrow::min() && hull.most <= Narrow::max());
}

bool word_fits(TypeKind scalar, const std::string& word) {
  if (scalar == TypeKind::kString) return true;
  if (scalar == TypeKind::kChar) return word.size() == 1;
  if (scalar == TypeKind::kBool) return word == "true" || word == "false";
  Int number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return show_number(number) == word && fits(scalar, {number, number});
}

class TypeFitter {
 public:
  /// For `type`, which is that of the argument or of a part of it.
  static void fit_type(const InputDescription& description, const Signature::Argument& argument,
                       const ValueType& type, Node& node) {
    const ValueType* inner = &type;
    std::size_t depth = 0;
    for (; inner->kind == TypeKind::kArray; inner = &inner->element()) ++depth;
    TypeFitter(description, argument, *inner)
        .fit(node, depth + (inner->kind == TypeKind::kListNode ? 1 : 0));
  }

 private:
  TypeFitter(const InputDescription& description, const Signature::Argument& argument,
             const ValueType& inner)
      : description_(description),
        argument_(argument),
        inner_(inner),
        scalar_(inner.is_node() ? TypeKind::kInt : inner.kind) {}

  /// `depth` is the number of arrays that the node must make up.
  void fit(Node& node, std::size_t depth) const {
    if (node.kind == NodeKind::kRepeat && !node.is_map) return fit_repeat(node, depth);
    if (node.tree_shape.has_value() != (inner_.kind == TypeKind::kTreeNode)) {
      refuse(node,
             node.tree_shape ? "is a TreeNode" : "is none; write {tree: SIZE, values: RANGE}");
    }
    if (node.is_map != (inner_.kind == TypeKind::kMap))
      refuse(node,
             node.is_map ? "is a map" : "is none; write {map: SIZE, keys: KIND, values: KIND}");
    std::size_t own_depth = node.kind == NodeKind::kGraph ? 2 : node.sizes.size();
    if (node.tree_shape || node.is_map) own_depth = 0;
    node.is_spelt =
        scalar_ == TypeKind::kChar && node.kind == NodeKind::kString && own_depth + 1 == depth;
    if (own_depth != depth && !node.is_spelt) {
      refuse(node,
             fmt::format("is {} deep where the type has {}", count_of(own_depth, "array"), depth));
    }
    if (node.is_map) {
      for (const std::size_t part : {0, 1})
        fit_type(description_, argument_, inner_.parts[part], node.body[part]);
      return;
    }
    node.is_quoted = inner_.is_text();
    if (node.kind == NodeKind::kChoice) return fit_choice(node);
    node.kind == NodeKind::kString ? fit_string(node) : fit_numbers(node);
  }

  void fit_string(const Node& node) const {
    if (!inner_.is_text()) refuse(node, "holds strings");
    if (scalar_ != TypeKind::kChar) return;
    const Interval& length = description_.hulls[node.range.id];
    if (!node.is_spelt && (length.least != 1 || length.most != 1))
      refuse(node, "may have another length than 1");
    if (node.alphabet.back() > '~') refuse(node, "has characters that are not ASCII");
  }

  void fit_numbers(Node& node) const {
    if (node.kind == NodeKind::kReal) {
      if (scalar_ != TypeKind::kDouble) refuse(node, "holds reals");
      return;
    }
    if (scalar_ == TypeKind::kBool) refuse(node, "holds integers; use choice: [false, true]");
    if (inner_.is_text()) refuse(node, "holds integers");
    if (node.kind == NodeKind::kInt && !fits(scalar_, description_.hulls[node.range.id])) {
      refuse(node, "may not fit in 32 bits; use long");
    }
    for (Node& weight : node.body) fit(weight, 0);
  }

  [[noreturn]] void refuse(const Node& node, std::string_view reason) const {
    fail_at(node, fmt::format("the argument {} is of type {}, but {} {}", argument_.name,
                              to_string(argument_.type), node.name, reason));
  }

  void fit_choice(Node& node) const {
    for (Option& option : node.options) {
      if (!word_fits(scalar_, option.word)) refuse(node, "may be " + quote(option.word));
      for (Node& next : option.then) fit(next, 0);
    }
  }

  /// A round is its one value, or else an array of its single values.
  void fit_repeat(Node& node, std::size_t depth) const {
    if (depth == 0) refuse(node, "is an array");
    std::erase_if(node.body, [](const Node& part) { return part.kind == NodeKind::kLineEnd; });
    if (node.body.empty()) refuse(node, "repeats nothing");
    const bool is_one_value = node.body.size() == 1 && !has_more(node.body[0]);
    const bool is_spelt = scalar_ == TypeKind::kChar && node.body[0].kind == NodeKind::kString;
    node.is_tuple = !is_one_value || (depth == 2 && node.body[0].is_single() && !is_spelt);
    if (node.is_tuple && depth != 2) refuse(node, "is an array of arrays");
    for (Node& part : node.body) fit(part, node.is_tuple ? 0 : depth - 1);
  }

  const InputDescription& description_;
  const Signature::Argument& argument_;
  const ValueType& inner_;  // what the arrays hold
  TypeKind scalar_;
};

/// The lengths in the arguments from which `size` follows, given the values before it.
std::vector<SizeSource> find_size_sources(const Sequence& nodes, const Node& size) {
  std::vector<SizeSource> sources;
  for (const Node& node : nodes) {
    if (!node.argument) continue;
    std::size_t depth = 0;
    const auto consider = [&](const Range& range) {
      const auto slots = range.exact ? slots_in(*range.exact) : std::vector<std::size_t>{};
      if (!slots.empty() && std::ranges::max(slots) == size.slot) {
        sources.push_back({*node.argument, depth, *range.exact});
      }
      ++depth;
    };
    for (const Node* level = &node; level != nullptr;) {
      for (const Range& range : level->sizes) consider(range);
      if (level->kind == NodeKind::kString) consider(level->range);
      const bool has_rows = level->kind == NodeKind::kRepeat && !level->is_tuple && !level->is_map;
      level = has_rows ? level->body.data() : nullptr;
    }
  }
  return sources;
}

void fit_arguments(const InputDescription& description, const Signature& called, Sequence& nodes,
                   const Yaml& input) {
  const auto& arguments = called.arguments;
  std::vector<std::string> names;
  for (const Signature::Argument& argument : arguments) {
    const auto node = std::ranges::find(nodes, argument.name, &Node::name);
    if (node == nodes.end()) {
      input.fail(fmt::format("the argument {}{} is not described; add it", quote(argument.name),
                             description.function->is_class() ? " of " + called.name : ""));
    }
    if (has_more(*node)) fail_at(*node, "words with values after them must be inside a repeat");
    node->argument = names.size();
    names.push_back(argument.name);
    TypeFitter::fit_type(description, argument, argument.type, *node);
  }
  for (Node& node : nodes) {
    if (node.argument || node.is_calls) continue;
    if (node.kind == NodeKind::kInt && node.is_single()) {
      node.is_inferred = true;
      node.size_sources = find_size_sources(nodes, node);
      if (!node.size_sources.empty() || node.range.exact) continue;
    }
    fail_at(node, fmt::format("{} is neither an argument ({}) nor the length of one", node.name,
                              join(names, ", ")));
  }
}

}  // namespace

void fit_signature(InputDescription& description, const Yaml& input) {
  Sequence& nodes = description.nodes;
  std::erase_if(nodes, [](const Node& node) { return node.kind == NodeKind::kLineEnd; });
  const Signature& signature = description.function.value();
  if (signature.is_class()) {
    if (std::ranges::count(nodes, true, &Node::is_calls) != 1 || !nodes.back().is_calls) {
      input.fail(
          "after the constructor's arguments, the last item must be "
          "{calls: RANGE, methods: {NAME: {ARGUMENTS}}}");
    }
    for (Option& method : nodes.back().body[0].options)
      fit_arguments(description, *signature.find_method(method.word), method.then, input);
  }
  fit_arguments(description, signature, nodes, input);
}

}  // namespace judge::input
