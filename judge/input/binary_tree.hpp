#pragma once

// A TreeNode is held as the depths of its nodes from left to right. The least deep of any run of
// them is the root of that run, so a row of depths stays a tree whatever is cut from it, and a
// search tree is simply a sorted row.

#include <vector>

#include "input/random.hpp"

namespace judge::input {

inline constexpr Int kNoNode = -1;

/// The places of the nodes as a function's argument lists them, with kNoNode for each null.
[[nodiscard]] std::vector<Int> level_order(const std::vector<Int>& depths);

[[nodiscard]] bool has_shape(const std::vector<Int>& depths, TreeShape shape);

/// The nearest number of nodes within the limits that a tree of this shape can have.
[[nodiscard]] Int nodes_for(TreeShape shape, Int wanted, const IntRange& limits);

[[nodiscard]] std::vector<Int> draw_depths(Random& random, TreeShape shape, std::size_t nodes);

}  // namespace judge::input
