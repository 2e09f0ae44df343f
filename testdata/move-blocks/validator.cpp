// The rules of move-blocks that the description in judge.yaml cannot say.

#include <iostream>
#include <vector>

#include "../common/grid.hpp"
#include "rules.hpp"

namespace {

bool reject(const char* reason) {
  std::cerr << reason << '\n';
  return false;
}

}  // namespace

bool valid(const std::vector<std::vector<int>>& board) {
  namespace rules = testdata::move_blocks;

  const int size = static_cast<int>(board.size());
  testdata::Board grid(size, testdata::kFree);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      if (board[row][column] == 1) grid[{row, column}] = testdata::kWall;
    }
  }
  if (!rules::is_start_clear(grid)) return reject("the robot starts on a wall");
  if (!rules::is_solvable(grid)) return reject("the robot cannot reach the bottom right corner");
  return true;
}
