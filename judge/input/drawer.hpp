#pragma once

// Draws an input front to back, printing as it goes. Before it fixes a value that later ones
// depend on, it asks the Lookahead whether they would still be possible. The Lookahead can be too
// hopeful, so a draw may still meet a dead end; draw_input() then starts again.

#include <array>
#include <span>

#include "base/units.hpp"
#include "input/lookahead.hpp"
#include "input/picker.hpp"
#include "input/printer.hpp"
#include "input/recipe_drawer.hpp"
#include "input/seen_set.hpp"

namespace judge::input {

inline constexpr Bytes kLargestInput = 256 * kMiB;

struct DeadEnd {
  const Node* node = nullptr;
  std::string reason;
};

using Edge = std::array<Int, 2>;

/// Edges between vertices from 0, which the rules must have room for. A connected graph grows from
/// a tree of this shape.
[[nodiscard]] std::vector<Edge> draw_edges(Random& random, const GraphRules& rules, Shape shape,
                                           Int vertices, std::size_t count);

class Drawer {
 public:
  /// `retry` counts the dead ends so far. Many of them loosen the corner of sizes.
  Drawer(const InputDescription& description, const DrawOptions& options, unsigned retry);

  /// Throws DeadEnd, or InputError if the input grows too large.
  [[nodiscard]] std::string draw();

  /// Roughly how many values it has drawn, kept or not.
  [[nodiscard]] std::uint64_t effort() const { return effort_; }

 private:
  /// The node at hand, and those after it in its sequence.
  using Rest = std::span<const Node>;

  /// The round of a repeat, or the edge, that a sequence is part of.
  struct Round {
    const Node* owner = nullptr;
    std::uint64_t place = 0;
    std::uint64_t count = 1;
    std::vector<Interval> allowances;  // for the term of each total
    bool is_retried = false;           // since it came out the same as an earlier one
  };

  /// How one node goes on from round to round.
  struct PickerState {
    std::optional<Picker> picker;
    std::uint64_t uses = 0;
  };

  // The structure and the sizes, in drawer.cpp.
  void draw_sequence(const Sequence& nodes, const Round& round);
  void draw_node(Rest rest, const Round& round);
  void draw_repeat(const Node& node, std::uint64_t count);
  void draw_round(const Node& node, Round& round, SeenSet& seen);
  void draw_corners(const Node& node, std::uint64_t count);
  Shape pick_shape(const Node& node);
  void draw_graph(const Node& node, std::uint64_t count);
  void share_totals(Round& round, const std::vector<Wide>& sums, const std::vector<Interval>& terms,
                    bool is_even);
  Int draw_size(const Range& range, Rest rest, const Round& round);
  Int pick_size(const Node& node, const Range& range, IntRange limits, const Round& round);
  void set_slot(std::size_t slot, Int number);
  void check_room(const Node& node, Wide bytes);

  /// What `pick` takes from the part of the range that leaves the rest possible.
  template <typename Pick>
  Int choose(const Range& range, IntRange limits, Rest rest, const Round& round, const Pick& pick);
  bool is_possible(const Range& range, const IntRange& part, Rest rest, const Round& round);
  std::optional<Int> find_possible(const Range& range, const IntRange& part, Rest rest,
                                   const Round& round, bool wants_greatest);

  // Numbers and choices, in drawer_values.cpp.
  void draw_number(Rest rest, const Round& round);
  void draw_option(Rest rest, const Round& round);
  void draw_numbers(const Node& node, std::size_t rows, std::size_t columns, const Round& round);
  std::vector<Int> pick_numbers(const Node& node, std::size_t count, const Round& round);
  std::vector<Int> pick_distinct_numbers(const Node& node, Pattern pattern, IntRange limits,
                                         std::size_t count);
  std::vector<Int> styled_numbers(const Node& node, std::size_t count, std::size_t width);
  void keep_total(const Node& node, const IntRange& limits, const Round& round,
                  std::vector<Int>& numbers) const;
  void set_row(const Node& node, const std::vector<Int>& numbers);
  Int pick_lone(const Node& node, const IntRange& limits);
  Int pick_single(const Node& node, const IntRange& limits, const Round& round);
  Int avoid_excluded(const Node& node, const IntRange& limits, Int number);
  Pattern pattern_for(const IntRange& limits, const Round& round);
  [[nodiscard]] IntRange within_budget(const Node& node, const IntRange& limits,
                                       std::size_t room) const;
  [[nodiscard]] IntRange limits_for(const Node& node) const;

  // Strings and grids, in drawer_strings.cpp.
  void draw_strings(Rest rest, std::size_t rows, std::size_t columns, const Round& round);
  std::vector<std::u32string> draw_texts(const Node& node, const IntRange& lengths,
                                         std::size_t count, Picker& picker, const Round& round);
  std::u32string draw_text(const Node& node, std::size_t length, Picker& picker);
  std::u32string styled_text(const Node& node, std::size_t length, std::size_t width);
  std::u32string spell(const Node& node, const std::vector<Int>& letters);
  void place_symbols(const Node& node, std::u32string& text);
  void make_distinct(const Node& node, const IntRange& lengths, std::vector<std::u32string>& texts);

  const InputDescription& description_;
  DrawOptions options_;
  Random random_;
  bool keeps_corner_;
  std::optional<Pattern> scheduled_;
  std::optional<Int> value_cap_;
  bool has_size_ = false;  // whether any size has been picked
  std::uint64_t effort_ = 0;
  int search_steps_ = 0;
  Int items_ = 0;  // that the calls so far have left in the object
  std::optional<RecipeDrawer> recipe_;
  Printer printer_;
  Lookahead lookahead_;
  Slots slots_;
  std::vector<PickerState> picker_states_;  // by slot
};

template <typename Pick>
Int Drawer::choose(const Range& range, IntRange limits, Rest rest, const Round& round,
                   const Pick& pick) {
  if (limits.least > limits.most) throw DeadEnd{rest.data(), "its range is empty"};
  Int number = pick(limits);
  if (!is_possible(range, {number, number}, rest, round)) {
    const auto find = [&](const IntRange& part, bool wants_greatest) {
      search_steps_ = 0;
      const auto found = find_possible(range, part, rest, round, wants_greatest);
      if (!found) throw DeadEnd{lookahead_.failed_node, lookahead_.reason};
      return *found;
    };
    limits.least = find(limits, false);
    limits.most = find(limits, true);
    number = find({pick(limits), limits.most}, false);
  }
  lookahead_.pins[range.id] = {number, number};
  return number;
}

}  // namespace judge::input
