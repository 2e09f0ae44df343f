// Writes a move-logs board: a terrain, with trees on a percentage of its free cells. The target is
//   far      as many steps from the log as its start allows,
//   any      anywhere that the log can reach,
//   cut-off  somewhere that it cannot.

#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../../common/generator.hpp"
#include "../../common/grid.hpp"
#include "../../common/random.hpp"
#include "../../common/search.hpp"
#include "../../common/terrain.hpp"
#include "../rules.hpp"

namespace testdata::move_logs {
namespace {

constexpr int kBoardAttempts = 1000;
constexpr int kStartAttempts = 10;

std::vector<Position> free_positions(const Board& board) {
  std::vector<Position> positions;
  for (const Cell cell : board.find_all(kFree)) {
    for (const bool vertical : {false, true}) {
      const Position position{cell, vertical};
      if (is_clear(board, position.area(Log::kLength))) positions.push_back(position);
    }
  }
  return positions;
}

// A start drawn only once is often boxed in, which makes for a trivial test.
Reach<Log> widest_reach(const Board& board, const std::vector<Position>& starts, Random& random) {
  Reach<Log> widest(board, random.pick(starts));
  for (int attempt = 1; attempt < kStartAttempts; ++attempt) {
    Reach<Log> reach(board, random.pick(starts));
    if (reach.nearest_first().size() > widest.nearest_first().size()) widest = std::move(reach);
  }
  return widest;
}

std::optional<Board> place_log_and_target(Board board, const std::string& goal, Random& random) {
  const std::vector<Position> positions = free_positions(board);
  if (positions.empty()) return std::nullopt;
  Reach<Log> reach = widest_reach(board, positions, random);
  if (goal == "far") reach = Reach<Log>(board, reach.nearest_first().back());
  const Position start = reach.nearest_first().front();

  std::vector<Position> targets = reach.nearest_first();
  if (goal == "cut-off") {
    targets = positions;
    std::erase_if(targets, [&reach](Position position) { return reach.contains(position); });
  }
  // The two may not share a cell, since a cell shows one letter.
  paint(board, start.area(Log::kLength), kWall);
  std::erase_if(targets,
                [&board](Position target) { return !is_clear(board, target.area(Log::kLength)); });
  if (targets.empty()) return std::nullopt;

  const Position target = goal == "far" ? targets.back() : random.pick(targets);
  paint(board, start.area(Log::kLength), kStart);
  paint(board, target.area(Log::kLength), kTarget);
  return board;
}

void print(const Board& board) {
  std::cout << board.size() << '\n';
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) std::cout << board[{row, column}];
    std::cout << '\n';
  }
}

void generate(const Arguments& arguments) {
  Random random(std::stoull(arguments[0]));
  const int size = parse_int(arguments[1], kMinSize, kMaxSize);
  const std::string& terrain = arguments[2];
  const int tree_percent = parse_int(arguments[3], 0, 100);
  const std::string& goal = arguments[4];
  if (goal != "far" && goal != "any" && goal != "cut-off") {
    throw std::invalid_argument("the target must be far, any or cut-off, not " + goal);
  }

  for (int attempt = 0; attempt < kBoardAttempts; ++attempt) {
    Board board = make_terrain(terrain, size, Log::kLength, random);
    for (const Cell cell : sample_free_cells(board, tree_percent, random)) board[cell] = kWall;
    if (const std::optional<Board> placed = place_log_and_target(board, goal, random)) {
      print(*placed);
      return;
    }
  }
  throw std::runtime_error("found no such board");
}

}  // namespace
}  // namespace testdata::move_logs

int main(int argc, char** argv) {
  return testdata::run_generator(argc, argv, {"SEED", "SIZE", "TERRAIN", "TREE_PERCENT", "TARGET"},
                                 testdata::move_logs::generate);
}
