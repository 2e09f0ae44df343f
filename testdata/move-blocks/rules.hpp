#pragma once

#include "../common/grid.hpp"
#include "../common/search.hpp"

namespace testdata::move_blocks {

inline constexpr int kMinSize = 5;
inline constexpr int kMaxSize = 100;
inline constexpr Position kStart{{0, 0}, false};

struct Robot {
  static constexpr int kLength = 2;

  // A turn stays inside a free 2x2 square and ends on either side that crosses the present one.
  template <typename Visit>
  static void for_each_turn(const Board& board, Position robot, Visit visit) {
    const Cell sideways = robot.vertical ? Cell{0, -1} : Cell{-1, 0};
    const Cell lengthways = robot.vertical ? Cell{1, 0} : Cell{0, 1};
    for (const Cell square : {robot.first, robot.first + sideways}) {
      if (!is_clear(board, {square, kLength, kLength})) continue;
      visit({square, !robot.vertical});
      visit({square + lengthways, !robot.vertical});
    }
  }
};

inline bool is_start_clear(const Board& board) {
  return is_clear(board, kStart.area(Robot::kLength));
}

inline bool is_solvable(const Board& board) {
  if (!is_start_clear(board)) return false;
  const Reach<Robot> reach(board, kStart);
  const int last = board.size() - 1;
  return reach.contains({{last, last - 1}, false}) || reach.contains({{last - 1, last}, true});
}

}  // namespace testdata::move_blocks
