#pragma once

#include <span>

#include "input/description.hpp"

namespace judge::input {

/// Looks ahead, by interval arithmetic, at whether the rest of an input can still be completed.
/// A "no" is certain and a "yes" is only likely.
struct Lookahead {
  explicit Lookahead(const InputDescription& description);

  /// Leaves in `slots` and `hulls` what each of the nodes can be.
  [[nodiscard]] bool allows(std::span<const Node> nodes);

  SlotHulls slots;
  std::vector<Interval> pins;   // by range: a further limit on it, to ask "what if?"
  std::vector<Interval> hulls;  // by range

  // Why the last answer was no.
  const Node* failed_node = nullptr;
  const char* reason = "";

 private:
  Interval hull_of(const Range& range, Wide floor);
  bool refuse(const Node& node, const char* why);
  bool allows_node(const Node& node);
  bool allows_number(const Node& node, const Interval& cells);
  bool allows_string(const Node& node, const Interval& cells);
  bool allows_row_total(const Node& node, const Interval& cells);
  bool allows_choice(const Node& node);
  bool allows_graph(const Node& node, const Interval& edges);
  bool allows_repeat(const Node& node, const Interval& rounds);
  [[nodiscard]] Wide variety_of(const Node& node) const;
};

}  // namespace judge::input
