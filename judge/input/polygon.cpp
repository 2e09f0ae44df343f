#include "input/polygon.hpp"

#include <numeric>
#include <set>

#include <fmt/core.h>

namespace judge::input {
namespace {

/// Finds two sides that meet though they are not neighbours, by the sweep of Shamos and Hoey.
class SideSweep {
 public:
  explicit SideSweep(const std::vector<Point>& corners) : corners_(corners) {}

  std::optional<std::array<std::size_t, 2>> find_crossing() {
    std::vector<std::size_t> order(corners_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t corner) { return corners_[corner]; });
    for (const std::size_t corner : order) {
      const std::array sides{(corner + corners_.size() - 1) % corners_.size(), corner};
      for (const std::size_t side : sides) {
        if (!crossing_ && ends_of(side)[1] == corners_[corner]) remove(side);
      }
      for (const std::size_t side : sides) {
        if (!crossing_ && ends_of(side)[0] == corners_[corner]) add(side);
      }
    }
    return crossing_;
  }

 private:
  struct IsBelow {
    const SideSweep* sweep;

    bool operator()(std::size_t one, std::size_t other) const {
      const auto [a, b] = sweep->ends_of(one);
      const auto [c, d] = sweep->ends_of(other);
      if (a == c) return turn_at(a, b, d) > 0;
      return a < c ? turn_at(a, b, c) > 0 : turn_at(c, d, a) < 0;
    }
  };

  [[nodiscard]] std::array<Point, 2> ends_of(std::size_t side) const {
    const auto [first, last] = std::minmax(corners_[side], corners_[(side + 1) % corners_.size()]);
    return {first, last};
  }

  void compare(std::size_t one, std::size_t other) {
    if ((one + 1) % corners_.size() == other || (other + 1) % corners_.size() == one) return;
    const auto [a, b] = ends_of(one);
    const auto [c, d] = ends_of(other);
    if (turn_at(a, b, c) * turn_at(a, b, d) <= 0 && turn_at(c, d, a) * turn_at(c, d, b) <= 0 &&
        c <= b && a <= d)
      crossing_ = {std::min(one, other), std::max(one, other)};
  }

  void add(std::size_t side) {
    const auto [at, is_new] = open_.insert(side);
    if (!is_new) crossing_ = {std::min(side, *at), std::max(side, *at)};  // it starts on that one
    if (at != open_.begin()) compare(*std::prev(at), side);
    if (std::next(at) != open_.end()) compare(*std::next(at), side);
    places_[side] = at;
  }

  void remove(std::size_t side) {
    const auto above = open_.erase(places_[side]);
    if (above != open_.begin() && above != open_.end()) compare(*std::prev(above), *above);
  }

  const std::vector<Point>& corners_;
  std::set<std::size_t, IsBelow> open_{IsBelow{this}};
  std::vector<std::set<std::size_t, IsBelow>::iterator> places_{corners_.size()};
  std::optional<std::array<std::size_t, 2>> crossing_;
};

}  // namespace

std::optional<std::string> find_polygon_fault(const PolygonRules& rules,
                                              const std::vector<Point>& corners) {
  const std::size_t count = corners.size();
  const auto before = [&](std::size_t corner) { return corners[(corner + count - 1) % count]; };
  const auto after = [&](std::size_t corner) { return corners[(corner + 1) % count]; };
  const auto turn = [&](std::size_t corner) {
    return turn_at(before(corner), corners[corner], after(corner));
  };
  for (std::size_t i = 0; i < count; ++i) {
    if (turn(i) == 0 && (before(i) < corners[i]) == (after(i) < corners[i]))
      return fmt::format("must be simple, but doubles back at corner {}", i + 1);
  }
  if (const auto sides = SideSweep(corners).find_crossing()) {
    return fmt::format("must be simple, but the sides after corners {} and {} meet",
                       (*sides)[0] + 1, (*sides)[1] + 1);
  }
  const int way = turn(std::ranges::min_element(corners) - corners.begin());
  if (rules.turn != PolygonRules::Turn::kAny &&
      (way < 0) != (rules.turn == PolygonRules::Turn::kClockwise))
    return "must run " + kTurnNames.at(static_cast<std::size_t>(rules.turn));
  for (std::size_t i = 0; rules.is_convex && i < count; ++i) {
    if (turn(i) != way)
      return fmt::format("must be strictly convex, but is not at corner {}", i + 1);
  }
  return std::nullopt;
}

}  // namespace judge::input
