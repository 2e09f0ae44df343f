#pragma once

// A style fills a value with data that is known to be hard for some programs. Each file in styles/
// has one or a few. They only propose: the drawer makes the result fit the description.

#include <span>
#include <string>
#include <vector>

#include "input/random.hpp"

namespace judge::input {

/// What the programs that an input is meant for spell out in their sources.
struct Dictionary {
  std::vector<Int> numbers;
  std::vector<std::u32string> words;
};

/// A small change to an input is another value for one of these.
using StyleSeeds = std::array<std::uint64_t, 4>;

/// For a row, a matrix, or one value over the rounds of its repeat. A character counts as its
/// place in the alphabet.
struct RowRequest {
  Random& random;
  const StyleSeeds& seeds;
  unsigned variant = 0;
  IntRange limits;
  std::size_t count = 1;
  std::size_t width = 0;    // of a matrix, a grid or each of many strings
  std::size_t ordinal = 0;  // how many rows have been drawn from these seeds
  bool is_distinct = false;
  bool is_place = false;         // it repeats, and is bounded by a size
  std::u32string_view alphabet;  // of a text
  const Dictionary& dictionary;
  std::span<const Int> earlier_row;  // the last of its sort: numbers or text
  std::optional<Int> earlier_number;
  std::vector<Int>& shared;  // what the style keeps for the other rows from these seeds
};

struct GraphRequest {
  Random& random;
  unsigned variant = 0;
  Int vertices = 0;
  Int edges = 0;  // any more are dropped from the end
  bool is_directed = false;
  IntRange weights;
};

/// Vertices count from 0, which is taken to be the source.
struct WeightedEdge {
  Int from = 0;
  Int to = 0;
  Int weight = 0;
};

struct StyledGraph {
  std::vector<WeightedEdge> edges;
  bool is_shuffled = false;
};

enum class SizeRule {
  kGreatest,
  kLeast,
  kHalf,
  kTwiceEarlier,
  kRoot,
  kPowerOfTwo,
  kNearGreatest,
  kRandom,
  kConstant,
};

struct Style {
  enum Subject : unsigned { kNumbers = 1, kTexts = 2, kGrids = 4, kChoices = 8, kGraphs = 16 };

  const char* name = "";
  unsigned subject_bits = 0;
  unsigned variants = 1;  // that differ in more than chance
  bool aims_at_cost = false;
  SizeRule later_sizes = SizeRule::kGreatest;  // all but the first, unless a recipe says otherwise

  /// Empty where the style cannot be applied.
  std::vector<Int> (*row)(const RowRequest&) = nullptr;
  StyledGraph (*graph)(const GraphRequest&) = nullptr;

  Int text_length = 0;  // that it needs at any scale, if the description allows it

  [[nodiscard]] bool fits(const Node& node) const;

  /// "numbers and strings".
  [[nodiscard]] std::string subjects() const;
};

/// The first is "pattern", which fits every value.
[[nodiscard]] const std::vector<Style>& styles();
[[nodiscard]] std::vector<std::string> style_names();

}  // namespace judge::input
