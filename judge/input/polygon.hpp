#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "input/random.hpp"

namespace judge::input {

using Point = std::array<Int, 2>;

/// Within this, the cross product of two differences fits in a Wide.
inline constexpr Int kFarthestCorner = 1'000'000'000'000'000'000;

/// Positive if the way from `a` over `b` to `c` turns left.
[[nodiscard]] inline int turn_at(const Point& a, const Point& b, const Point& c) {
  const Wide cross = Wide{b[0] - a[0]} * (c[1] - a[1]) - Wide{b[1] - a[1]} * (c[0] - a[0]);
  return cross > 0 ? 1 : cross < 0 ? -1 : 0;
}

/// The end of a sentence about the polygon, which has three or more distinct corners.
[[nodiscard]] std::optional<std::string> find_polygon_fault(const PolygonRules& rules,
                                                            const std::vector<Point>& corners);

/// Fewer corners than asked for if the box has no room for them.
[[nodiscard]] std::vector<Point> draw_polygon(Random& random, const PolygonRules& rules,
                                              const std::array<IntRange, 2>& box,
                                              std::size_t count);

}  // namespace judge::input
