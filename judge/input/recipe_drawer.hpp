#pragma once

#include <map>
#include <span>

#include "input/recipe.hpp"

namespace judge::input {

/// Gives the Drawer what a recipe asks for. Where it has nothing, the Drawer draws as usual.
class RecipeDrawer {
 public:
  RecipeDrawer(const InputDescription& description, const Recipe& recipe);

  [[nodiscard]] Int size(const Node& node, const Range& range, IntRange limits);

  /// Within the limits, and distinct if the node's numbers are. Empty if it has no style.
  [[nodiscard]] std::vector<Int> row(const Node& node, const IntRange& limits, std::size_t count,
                                     std::size_t width);

  /// Edges from 0 that keep to the node's rules, or none. Their weights come from single().
  [[nodiscard]] std::vector<WeightedEdge> graph(const Node& node, Int vertices, std::size_t count,
                                                const std::vector<Interval>& hulls);

  /// Draws the values of all rounds at once. `hulls` says, by range, what they can be.
  void begin_rounds(const Sequence& body, std::size_t count, const std::vector<Interval>& hulls);

  /// The next of the node's values over the rounds, or its one value outside any.
  [[nodiscard]] std::optional<Int> single(const Node& node, const IntRange& limits, bool is_lone);

  [[nodiscard]] bool is_followed() const { return has_styled_ || !recipe_.needs_style; }

 private:
  struct Column {
    std::vector<Int> numbers;
    std::size_t next = 0;
  };

  /// Of the rows that are drawn from the same seeds.
  struct Family {
    std::size_t rows = 0;
    std::vector<Int> shared;
  };

  [[nodiscard]] Wide scaled(const Range& range) const;
  [[nodiscard]] const Styling* styling_of(const Node& node) const;
  [[nodiscard]] std::vector<Int> styled_row(const Node& node, const IntRange& limits,
                                            std::size_t count, std::size_t width);
  void draw_pairs(std::span<const Node> nodes, std::size_t count,
                  const std::vector<Interval>& hulls);

  const InputDescription& description_;
  const Recipe& recipe_;
  Random random_;
  Int text_length_ = 0;  // if the scale would make strings too short for their style
  bool has_styled_ = false;
  Int earlier_size_ = 0;
  std::optional<Int> earlier_number_;
  std::array<std::vector<Int>, 2> earlier_rows_;  // of numbers and of text
  std::map<std::size_t, Column> columns_;         // by slot
  std::map<StyleSeeds, Family> families_;
};

/// Exactly `count` edges that keep to the rules, with as many of the proposed ones as can be; or
/// fewer if that fails. The rest join the last vertices, where they disturb least.
[[nodiscard]] std::vector<WeightedEdge> fit_edges(const GraphRules& rules, Int vertices,
                                                  std::size_t count, Int spare_weight,
                                                  const std::vector<WeightedEdge>& proposed);

}  // namespace judge::input
