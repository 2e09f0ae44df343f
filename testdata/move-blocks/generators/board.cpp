// Writes a solvable move-blocks board as JSON: a terrain, with walls on a percentage of its free
// cells, less those that would close the last way to the corner.

#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "../../common/generator.hpp"
#include "../../common/grid.hpp"
#include "../../common/random.hpp"
#include "../../common/terrain.hpp"
#include "../rules.hpp"

namespace testdata::move_blocks {
namespace {

// Halving finds the few walls to leave out without a search for each one.
void add_walls_keeping_a_way(Board& board, std::span<const Cell> cells) {
  for (const Cell cell : cells) board[cell] = kWall;
  if (is_solvable(board)) return;
  for (const Cell cell : cells) board[cell] = kFree;
  if (cells.size() <= 1) return;
  add_walls_keeping_a_way(board, cells.first(cells.size() / 2));
  add_walls_keeping_a_way(board, cells.subspan(cells.size() / 2));
}

void print(const Board& board) {
  for (int row = 0; row < board.size(); ++row) {
    std::cout << (row == 0 ? "[[" : "],[");
    for (int column = 0; column < board.size(); ++column) {
      std::cout << (column == 0 ? "" : ",") << board[{row, column}];
    }
  }
  std::cout << "]]\n";
}

void generate(const Arguments& arguments) {
  Random random(std::stoull(arguments[0]));
  const int size = parse_int(arguments[1], kMinSize, kMaxSize);
  const std::string& terrain = arguments[2];
  const int wall_percent = parse_int(arguments[3], 0, 100);

  Board board = make_terrain(terrain, size, Robot::kLength, random);
  // Vertical lanes leave no room to start and turn upright.
  paint(board, {kStart.first, Robot::kLength, Robot::kLength}, kFree);
  add_walls_keeping_a_way(board, sample_free_cells(board, wall_percent, random));
  print(board);
}

}  // namespace
}  // namespace testdata::move_blocks

int main(int argc, char** argv) {
  return testdata::run_generator(argc, argv, {"SEED", "SIZE", "TERRAIN", "WALL_PERCENT"},
                                 testdata::move_blocks::generate);
}
