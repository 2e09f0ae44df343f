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
  if (scalar == TypeKind::kBool) return word == "true" || word == "false";
  Int number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return show_number(number) == word && fits(scalar, {number, number});
}

class TypeFitter {
 public:
  TypeFitter(const InputDescription& description, const Signature::Argument& argument)
      : description_(description), argument_(argument), scalar_(argument.type.innermost().kind) {}

  /// `depth` is the number of arrays that the node must make up.
  void fit(Node& node, std::size_t depth) const {
    if (node.kind == NodeKind::kRepeat) return fit_repeat(node, depth);
    const std::size_t own_depth = node.kind == NodeKind::kGraph ? 2 : node.sizes.size();
    if (own_depth != depth) {
      refuse(node,
             fmt::format("is {} deep where the type has {}", count_of(own_depth, "array"), depth));
    }
    node.is_quoted = scalar_ == TypeKind::kString;
    if (node.kind == NodeKind::kChoice) return fit_choice(node);
    if (node.kind == NodeKind::kString || node.kind == NodeKind::kReal) {
      const bool is_string = node.kind == NodeKind::kString;
      if (scalar_ != (is_string ? TypeKind::kString : TypeKind::kDouble)) {
        refuse(node, is_string ? "holds strings" : "holds reals");
      }
      return;
    }
    if (scalar_ == TypeKind::kBool) refuse(node, "holds integers; use choice: [false, true]");
    if (scalar_ == TypeKind::kString) refuse(node, "holds integers");
    if (node.kind == NodeKind::kInt && !fits(scalar_, description_.hulls[node.range.id])) {
      refuse(node, "may not fit in 32 bits; use long");
    }
    for (Node& weight : node.body) fit(weight, 0);
  }

 private:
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
    node.is_tuple = !is_one_value || (depth == 2 && node.body[0].is_single());
    if (node.is_tuple && depth != 2) refuse(node, "is an array of arrays");
    for (Node& part : node.body) fit(part, node.is_tuple ? 0 : depth - 1);
  }

  const InputDescription& description_;
  const Signature::Argument& argument_;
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
      level = level->kind == NodeKind::kRepeat && !level->is_tuple ? level->body.data() : nullptr;
    }
  }
  return sources;
}

}  // namespace

void fit_signature(InputDescription& description, const Yaml& input) {
  Sequence& nodes = description.nodes;
  std::erase_if(nodes, [](const Node& node) { return node.kind == NodeKind::kLineEnd; });
  const auto& arguments = description.function->arguments;
  std::vector<std::string> names;
  for (const Signature::Argument& argument : arguments) {
    const auto node = std::ranges::find(nodes, argument.name, &Node::name);
    if (node == nodes.end()) {
      input.fail(fmt::format("the argument {} is not described; add it", quote(argument.name)));
    }
    if (has_more(*node)) fail_at(*node, "words with values after them must be inside a repeat");
    node->argument = names.size();
    names.push_back(argument.name);
    TypeFitter(description, argument).fit(*node, std::ranges::count(to_string(argument.type), '['));
  }
  for (Node& node : nodes) {
    if (node.argument) continue;
    if (node.kind == NodeKind::kInt && node.is_single()) {
      node.size_sources = find_size_sources(nodes, node);
      if (!node.size_sources.empty() || node.range.exact) continue;
    }
    fail_at(node, fmt::format("{} is neither an argument ({}) nor the length of one", node.name,
                              join(names, ", ")));
  }
}

}  // namespace judge::input
