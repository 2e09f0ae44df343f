#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "grid.hpp"

namespace testdata {

// Where a straight piece lies: its top left cell and the way it extends from there.
struct Position {
  Cell first;
  bool vertical;

  Rectangle area(int length) const { return {first, vertical ? length : 1, vertical ? 1 : length}; }
};

// Every position that a piece can reach from `start`. `Piece` supplies its `kLength` and
// `for_each_turn(board, position, visit)`; all pieces slide alike.
template <typename Piece>
class Reach {
 public:
  Reach(const Board& board, Position start) : seen_(board.size(), {false, false}) {
    add(start);
    // The list grows while it is walked, so iterators would dangle.
    std::size_t expanded = 0;
    while (expanded < nearest_first_.size()) {
      const Position position = nearest_first_[expanded++];
      for (const Cell direction : kDirections) {
        const Position slid{position.first + direction, position.vertical};
        if (is_clear(board, slid.area(Piece::kLength))) add(slid);
      }
      Piece::for_each_turn(board, position, [this](Position turned) { add(turned); });
    }
  }

  bool contains(Position position) const {
    return seen_[position.first][position.vertical ? 1 : 0];
  }

  const std::vector<Position>& nearest_first() const { return nearest_first_; }

 private:
  void add(Position position) {
    if (contains(position)) return;
    seen_[position.first][position.vertical ? 1 : 0] = true;
    nearest_first_.push_back(position);
  }

  Grid<std::array<bool, 2>> seen_;
  std::vector<Position> nearest_first_;
};

}  // namespace testdata
