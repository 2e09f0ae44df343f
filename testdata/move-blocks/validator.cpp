// Decides whether a board is a move-blocks test, and says why on standard error if it is not.

#include <iostream>
#include <string>
#include <vector>

#include "../common/grid.hpp"
#include "rules.hpp"

namespace {

bool reject(const std::string& reason) {
  std::cerr << reason << '\n';
  return false;
}

}  // namespace

bool valid(const std::vector<std::vector<int>>& board) {
  namespace rules = testdata::move_blocks;

  if (std::ssize(board) < rules::kMinSize || std::ssize(board) > rules::kMaxSize) {
    return reject("the board must have " + std::to_string(rules::kMinSize) + " to " +
                  std::to_string(rules::kMaxSize) + " rows");
  }

  testdata::Board grid(static_cast<int>(board.size()), testdata::kFree);
  int row = 0;
  for (const std::vector<int>& values : board) {
    const std::string name = "row " + std::to_string(row + 1);
    if (values.size() != board.size()) return reject(name + " does not have N values");
    int column = 0;
    for (const int value : values) {
      if (value != 0 && value != 1) return reject(name + " has a value other than 0 and 1");
      grid[{row, column++}] = value == 0 ? testdata::kFree : testdata::kWall;
    }
    ++row;
  }

  if (!rules::is_start_clear(grid)) return reject("the robot starts on a wall");
  if (!rules::is_solvable(grid)) return reject("the robot cannot reach the bottom right corner");
  return true;
}
