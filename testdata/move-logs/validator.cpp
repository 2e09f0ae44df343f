// The rule of move-logs that the description in judge.yaml cannot say: each log is straight.

#include <iostream>
#include <vector>

#include "../common/grid.hpp"
#include "rules.hpp"

namespace {

using testdata::Cell;

bool is_straight(const std::vector<Cell>& cells) {
  const auto runs_along = [&cells](Cell direction) {
    return cells[1] == cells[0] + direction && cells[2] == cells[1] + direction;
  };
  return cells.size() == 3 && (runs_along({0, 1}) || runs_along({1, 0}));
}

}  // namespace

int main() {
  namespace rules = testdata::move_logs;

  int size = 0;
  if (!(std::cin >> size) || size < rules::kMinSize || size > rules::kMaxSize) return 1;
  testdata::Board board(size, testdata::kFree);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) std::cin >> board[{row, column}];
  }
  for (const char mark : {rules::kStart, rules::kTarget}) {
    if (is_straight(board.find_all(mark))) continue;
    std::cerr << "the three " << mark << " must be consecutive cells of one row or column\n";
    return 1;
  }
}
