// Solves move-blocks by breadth-first search over the robot's first cell and orientation.

#include <array>
#include <cstddef>
#include <queue>
#include <vector>

namespace {

using Board = std::vector<std::vector<int>>;

constexpr int kUnreached = -1;

// Covers (row, column) and the cell below it if vertical, else the cell to its right.
struct Robot {
  int row;
  int column;
  bool vertical;

  int last_row() const { return vertical ? row + 1 : row; }
  int last_column() const { return vertical ? column : column + 1; }
};

bool is_free(const Board& board, int row, int column) {
  const int size = static_cast<int>(board.size());
  return row >= 0 && row < size && column >= 0 && column < size &&
         board[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)] == 0;
}

bool fits(const Board& board, const Robot& robot) {
  return is_free(board, robot.row, robot.column) &&
         is_free(board, robot.last_row(), robot.last_column());
}

std::vector<Robot> moves_from(const Board& board, const Robot& robot) {
  std::vector<Robot> moves;
  for (const int shift : {-1, 1}) {
    const Robot shifted_row{robot.row + shift, robot.column, robot.vertical};
    const Robot shifted_column{robot.row, robot.column + shift, robot.vertical};
    if (fits(board, shifted_row)) moves.push_back(shifted_row);
    if (fits(board, shifted_column)) moves.push_back(shifted_column);

    // The cells a turn lands on and sweeps are the two that a slide to that side would cover.
    if (robot.vertical && fits(board, shifted_column)) {
      const int left = shift < 0 ? robot.column - 1 : robot.column;
      moves.push_back({robot.row, left, false});
      moves.push_back({robot.last_row(), left, false});
    }
    if (!robot.vertical && fits(board, shifted_row)) {
      const int top = shift < 0 ? robot.row - 1 : robot.row;
      moves.push_back({top, robot.column, true});
      moves.push_back({top, robot.last_column(), true});
    }
  }
  return moves;
}

}  // namespace

int solution(const std::vector<std::vector<int>>& board) {
  const int corner = static_cast<int>(board.size()) - 1;

  const std::vector<std::array<int, 2>> unreached_row(board.size(), {kUnreached, kUnreached});
  std::vector steps(board.size(), unreached_row);
  const auto steps_to = [&steps](const Robot& robot) -> int& {
    return steps[static_cast<std::size_t>(robot.row)][static_cast<std::size_t>(robot.column)]
                [robot.vertical ? 1 : 0];
  };

  const Robot start{0, 0, false};
  std::queue<Robot> frontier;
  steps_to(start) = 0;
  frontier.push(start);
  while (!frontier.empty()) {
    const Robot robot = frontier.front();
    frontier.pop();
    if (robot.last_row() == corner && robot.last_column() == corner) return steps_to(robot);
    for (const Robot& next : moves_from(board, robot)) {
      if (steps_to(next) != kUnreached) continue;
      steps_to(next) = steps_to(robot) + 1;
      frontier.push(next);
    }
  }
  return kUnreached;
}
