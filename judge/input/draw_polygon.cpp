#include <numeric>
#include <set>

#include "input/polygon.hpp"

namespace judge::input {
namespace {

using Box = std::array<IntRange, 2>;

/// Whether sides that go once in each of these directions, and then back, stay within the box.
bool has_room(const Box& box, const std::vector<Point>& steps) {
  return std::ranges::all_of(std::array{0, 1}, [&](int axis) {
    Wide extent = 0;
    for (const Point& step : steps) extent += std::abs(step.at(axis));
    return extent < box.at(axis).width();
  });
}

/// Steps to the right in different directions, which are random if there is room for that.
std::vector<Point> pick_steps(Random& random, const Box& box, std::size_t count) {
  const auto wide = static_cast<Int>((box[0].width() - 1) / count);
  const auto high = static_cast<Int>((box[1].width() - 1) / count);
  std::vector<Point> steps;
  std::set<Point> directions;
  for (std::size_t tries = 4 * count; wide > 0 && tries > 0 && steps.size() < count; --tries) {
    const Int x = random.within({1, wide});
    const Int y = random.within({-high, high});
    if (directions.insert({x / std::gcd(x, y), y / std::gcd(x, y)}).second) steps.push_back({x, y});
  }
  if (steps.size() == count) return steps;
  steps = {{0, 1}};
  for (Int length = 1; steps.size() < count; ++length) {
    for (Int y = 1 - length; y < length && steps.size() < count; ++y) {
      if (std::gcd(length, y) == 1) steps.push_back({length - std::abs(y), y});
    }
  }
  return has_room(box, steps) ? steps : std::vector<Point>();
}

/// Some corners of a polygon whose opposite sides are equal.
std::vector<Point> draw_convex(Random& random, const Box& box, std::size_t count) {
  std::vector<Point> steps = pick_steps(random, box, (count + 1) / 2 + random.below(count));
  if (steps.empty()) steps = pick_steps(random, box, (count + 1) / 2);
  if (steps.empty()) return {};
  std::ranges::sort(steps, [](const Point& a, const Point& b) { return turn_at({}, a, b) > 0; });
  std::vector<Point> corners;
  Point at{};
  for (const Int way : {1, -1}) {
    for (const Point& step : steps)
      corners.push_back(at = {at[0] + way * step[0], at[1] + way * step[1]});
  }
  for (const int axis : {0, 1}) {
    const auto [least, most] =
        std::ranges::minmax(corners, {}, [&](const Point& corner) { return corner.at(axis); });
    const Int extent = most.at(axis) - least.at(axis);
    const Int stretch =
        random.one_in(2) ? 1
                         : static_cast<Int>((box.at(axis).width() - 1) / std::max<Int>(extent, 1));
    const Int start = random.within({box.at(axis).least, box.at(axis).most - stretch * extent});
    for (Point& corner : corners)
      corner.at(axis) = start + stretch * (corner.at(axis) - least.at(axis));
  }
  std::vector<Point> kept;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (random.below(corners.size() - i) < count - kept.size()) kept.push_back(corners[i]);
  }
  return kept;
}

/// Random points, out along those below the line between the outermost two and back along the rest.
std::vector<Point> draw_simple(Random& random, const Box& box, std::size_t count) {
  if (multiply(box[0].width(), box[1].width()) < count) return {};
  std::set<Point> points;
  while (points.size() < count) {
    const Int x = random.within(box[0]);
    points.insert({x, random.within(box[1])});
  }
  const auto side_of = [&](const Point& point) {
    return turn_at(*points.begin(), *points.rbegin(), point);
  };
  // Points on that line go with the side that would else be the line itself.
  const bool has_upper =
      std::ranges::any_of(points, [&](const Point& p) { return side_of(p) > 0; });
  std::vector<Point> corners;
  std::vector<Point> back;
  for (const Point& point : points)
    (side_of(point) < 0 || (side_of(point) == 0 && has_upper) ? corners : back).push_back(point);
  corners.insert(corners.end(), back.rbegin(), back.rend());
  return corners;
}

}  // namespace

std::vector<Point> draw_polygon(Random& random, const PolygonRules& rules, const Box& box,
                                std::size_t count) {
  std::vector<Point> corners;
  if (rules.is_convex || random.one_in(5)) corners = draw_convex(random, box, count);
  if (!rules.is_convex && corners.empty()) corners = draw_simple(random, box, count);
  if (corners.empty()) return {};
  std::rotate(corners.begin(), corners.begin() + static_cast<Int>(random.below(count)),
              corners.end());
  if (rules.turn == PolygonRules::Turn::kAny ? random.one_in(2)
                                             : rules.turn == PolygonRules::Turn::kClockwise)
    std::ranges::reverse(corners);
  return corners;
}

}  // namespace judge::input
