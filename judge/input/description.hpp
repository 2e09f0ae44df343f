#pragma once

// A description is a sequence of nodes, in the order in which an input holds them. The many kinds
// of the YAML come down to a few: a permutation is a row of distinct integers, a grid is a block of
// strings, and a tree is a connected graph with one edge fewer than vertices.

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "input/expression.hpp"
#include "input/input.hpp"

namespace judge::input {

struct Bound {
  Expression expression;
  std::string text;  // as the user wrote it; empty if it was derived
  std::string place;
};

/// From the greatest of `least` to the smallest of `most`. Narrowing adds to both.
struct Range {
  std::size_t id = 0;  // which narrowing keeps
  std::vector<Bound> least;
  std::vector<Bound> most;
  std::optional<Expression> exact;  // if it was written as one value, so is known beforehand
};

/// A range once the earlier values are known.
struct IntRange {
  Int least = kLeastInt;
  Int most = kMostInt;

  [[nodiscard]] bool holds(Int number) const { return number >= least && number <= most; }
  [[nodiscard]] Wide width() const { return Wide{most} - least + 1; }
};

[[nodiscard]] IntRange indices_of(const auto& items) {
  return {0, std::ssize(items) - 1};
}

[[nodiscard]] inline IntRange limits_of(const Range& range, const Slots& slots) {
  Wide least = kLeastInt;
  Wide most = kMostInt;
  for (const Bound& bound : range.least) least = std::max(least, evaluate(bound.expression, slots));
  for (const Bound& bound : range.most) most = std::min(most, evaluate(bound.expression, slots));
  if (least > most) return {1, 0};
  return {static_cast<Int>(least), static_cast<Int>(most)};
}

enum class NodeKind { kInt, kReal, kString, kChoice, kGraph, kRepeat, kLineEnd };
enum class Order { kAny, kAscending, kDescending };
enum class Shape { kAny, kRandom, kPath, kStar, kCaterpillar, kBinary, kBroom, kShallow, kDeep };
inline const std::vector<std::string> kShapeNames{
    "any", "random", "path", "star", "caterpillar", "binary", "broom", "shallow", "deep"};

/// Of a TreeNode. From kRandom on they only steer drawing.
enum class TreeShape {
  kAny,
  kPath,
  kLeft,
  kRight,
  kBalanced,
  kComplete,
  kFull,
  kPerfect,
  kRandom,
  kZigzag,
  kDeep
};
inline const std::vector<std::string> kTreeShapeNames{"any",      "path",     "left", "right",
                                                      "balanced", "complete", "full", "perfect",
                                                      "random",   "zigzag",   "deep"};

struct PolygonRules {
  enum class Turn { kCounterclockwise, kClockwise, kAny };

  bool is_convex = false;  // else only simple
  Turn turn = Turn::kCounterclockwise;
};
inline const std::vector<std::string> kTurnNames{"counterclockwise", "clockwise", "any"};

struct GraphRules {
  Expression vertices;
  Int base = 1;
  bool is_tree = false;
  bool directed = false;
  bool connected = false;
  bool acyclic = false;
  bool loops = false;
  bool parallel = false;
  Shape shape = Shape::kAny;
};

[[nodiscard]] Wide most_edges(const GraphRules& rules, Wide vertices);

/// A bound on the sum of `term` over the rounds of a repeat, or on the sum of a row.
struct Total {
  Bound term;
  Range range;
};

/// How often a character occurs in a string, or in a whole grid.
struct SymbolCount {
  char symbol = 0;
  Range range;
};

/// Where a function's size shows: `size` is the length found `depth` arrays deep in an argument.
struct SizeSource {
  std::size_t argument = 0;
  std::size_t depth = 0;
  Expression size;
};

struct Node;
using Sequence = std::vector<Node>;

struct Option {
  std::string word;
  Sequence then;            // the values that follow this word
  int growth = 0;           // of the items in the object, by a call of this method
  bool needs_item = false;  // so it is never called on an empty object
};

struct Node {
  NodeKind kind = NodeKind::kLineEnd;
  std::string name;
  std::string place;
  Scope scope;           // the names that its bounds may use
  std::size_t slot = 0;  // holds its first size if it has one, else its number or its length

  Range range;               // of a number, or of a string's length
  std::vector<Range> sizes;  // a row's count; rows and columns; edges; rounds
  bool is_block = false;     // its first size counts lines
  bool has_index = false;    // its bounds may change from one element to the next
  bool distinct = false;
  Order order = Order::kAny;
  std::vector<Bound> excluded;
  std::optional<Bound> modulus;  // an integer leaves `remainder` when divided by it
  Int remainder = 0;
  std::string style;  // that it is drawn in, if one was asked for

  /// Set for a TreeNode, which is the row of its values from left to right, each with its depth.
  std::optional<TreeShape> tree_shape;

  int decimals = 0;
  bool has_fixed_decimals = false;

  std::u32string alphabet;              // in ascending order
  std::array<bool, 256> in_alphabet{};  // its ASCII characters
  bool is_balanced = false;             // its brackets match
  std::vector<SymbolCount> symbol_counts;
  bool is_grid = false;

  std::vector<Option> options;
  GraphRules graph;

  Sequence body;  // one round of a repeat, or what follows the ends of an edge
  std::vector<Total> totals;
  std::vector<std::size_t> key_slots;  // together these differ from round to round
  std::optional<std::string> terminator;
  std::optional<PolygonRules> polygon;  // whose corners are the rounds

  std::optional<std::size_t> argument;   // of the function
  std::vector<SizeSource> size_sources;  // if it is a size that no argument states
  bool is_inferred = false;              // it is such a size
  bool is_quoted = false;                // a JSON string
  bool is_tuple = false;                 // each round is a JSON array
  bool is_spelt = false;                 // a JSON array of characters
  bool is_map = false;                   // each round is a key and its value
  bool is_map_key = false;
  bool is_calls = false;  // each round is a call of a method
  bool is_call = false;   // a choice among methods, with their arguments

  bool is_key = false;         // its repeat's key includes it
  bool is_used = false;        // later bounds depend on it
  bool keeps_row = false;      // bounds depend on its elements
  bool is_size = false;        // it says how many of something there are
  bool is_length = false;      // as a size, it does more than bound other numbers
  bool measures_text = false;  // it is the length of a string
  bool starts_edge = false;    // it and the next value of its round may be two vertices
  bool counts_cases = false;   // it counts the rounds of a repeat that has totals

  [[nodiscard]] bool is_number() const { return kind == NodeKind::kInt || kind == NodeKind::kReal; }
  [[nodiscard]] bool is_single() const { return sizes.empty() && kind != NodeKind::kLineEnd; }

  /// Holds the place, from 1, of the element or round at hand.
  [[nodiscard]] std::size_t index_slot() const { return slot + 1; }

  /// Holds a number that stands for a single value, be it a string.
  [[nodiscard]] std::size_t key_slot() const { return kind == NodeKind::kString ? slot + 1 : slot; }
};

/// Whether it is a repeat of two numbers and nothing else.
[[nodiscard]] inline bool is_points(const Node& node) {
  const auto is_coordinate = [](const Node& part) { return part.is_single() && part.is_number(); };
  const auto lines = std::ranges::count(node.body, NodeKind::kLineEnd, &Node::kind);
  return node.kind == NodeKind::kRepeat && !node.is_map && std::ssize(node.body) == 2 + lines &&
         is_coordinate(node.body[0]) && is_coordinate(node.body[1]);
}

/// The characters that fill a string before the counted ones are placed.
[[nodiscard]] std::u32string uncounted_symbols(const Node& node);

/// What bounds may do with it.
[[nodiscard]] Name name_of(const Node& node);

/// Whether it is a choice with values after some word.
[[nodiscard]] inline bool has_more(const Node& node) {
  return std::ranges::any_of(node.options,
                             [](const Option& option) { return !option.then.empty(); });
}

/// The number that is nearest below `number`, or else above it, among the multiples that the node
/// allows within the limits. `number` itself if there is none.
[[nodiscard]] Int nearest_multiple(const Node& node, const IntRange& limits, Int number,
                                   const Slots& slots);

/// How far `number` is above the last that leaves this remainder.
[[nodiscard]] inline Wide excess_of(Wide number, Wide modulus, Wide remainder) {
  if (modulus < 1) throw UndefinedBound("\"multiple_of\" is less than 1");
  return ((number - remainder) % modulus + modulus) % modulus;
}

/// Calls `visit` with every node but line ends, parents first.
template <typename Nodes, typename Visit>
void for_each_node(Nodes& nodes, const Visit& visit) {
  for (auto& node : nodes) {
    if (node.kind != NodeKind::kLineEnd) visit(node);
    for (auto& option : node.options) for_each_node(option.then, visit);
    for_each_node(node.body, visit);
  }
}

/// What a size is called in messages, such as "the number of rows of board".
[[nodiscard]] std::string size_label(const Node& node, std::size_t axis, const std::string& name);

/// "a multiple of 2", or "1 more than a multiple of 2".
[[nodiscard]] std::string multiple_rule(const Node& node);

/// "at most 100", or "at most n-1 (4)": the rule of `range` that `number` breaks.
[[nodiscard]] std::string broken_rule(const Range& range, Wide number, int decimals,
                                      const Slots& slots);

class InputDescription {
 public:
  Sequence nodes;
  std::optional<Signature> function;
  std::size_t slot_count = 0;
  std::size_t range_count = 0;
  std::optional<std::size_t> first_of_sizes;  // its slot, if several sizes vary
  std::vector<Interval> hulls;                // by range: holds all that it can ever be
};

}  // namespace judge::input
