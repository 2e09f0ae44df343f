#pragma once

#include "input/random.hpp"

namespace judge::input {

using Edge = std::array<Int, 2>;

/// Edges between vertices from 0, which the rules must have room for. A connected graph grows from
/// a tree of this shape.
[[nodiscard]] std::vector<Edge> draw_edges(Random& random, const GraphRules& rules, Shape shape,
                                           Int vertices, std::size_t count);

}  // namespace judge::input
