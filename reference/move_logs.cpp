// Solves move-logs by breadth-first search over the log's centre and orientation.

#include <array>
#include <cstddef>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

namespace {

using Board = std::vector<std::string>;

constexpr int kUnreached = -1;
constexpr int kNoWay = 0;

struct Log {
  int row;
  int column;
  bool vertical;

  bool operator==(const Log&) const = default;
};

bool is_free(const Board& board, int row, int column) {
  const int size = static_cast<int>(board.size());
  return row >= 0 && row < size && column >= 0 && column < size &&
         board[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)] != '1';
}

bool fits(const Board& board, const Log& log) {
  for (int offset = -1; offset <= 1; ++offset) {
    const int row = log.vertical ? log.row + offset : log.row;
    const int column = log.vertical ? log.column : log.column + offset;
    if (!is_free(board, row, column)) return false;
  }
  return true;
}

bool has_room_to_turn(const Board& board, const Log& log) {
  for (int row = log.row - 1; row <= log.row + 1; ++row) {
    for (int column = log.column - 1; column <= log.column + 1; ++column) {
      if (!is_free(board, row, column)) return false;
    }
  }
  return true;
}

std::vector<Log> moves_from(const Board& board, const Log& log) {
  const std::array<Log, 4> slides{{{log.row - 1, log.column, log.vertical},
                                   {log.row + 1, log.column, log.vertical},
                                   {log.row, log.column - 1, log.vertical},
                                   {log.row, log.column + 1, log.vertical}}};
  std::vector<Log> moves;
  for (const Log& slid : slides) {
    if (fits(board, slid)) moves.push_back(slid);
  }
  if (has_room_to_turn(board, log)) moves.push_back({log.row, log.column, !log.vertical});
  return moves;
}

Log find_marked(const Board& board, char mark) {
  std::size_t row = 0;
  while (board[row].find(mark) == std::string::npos) ++row;
  const std::size_t column = board[row].find(mark);
  const bool vertical = column == board[row].rfind(mark);
  // The first mark in reading order is an end, one cell short of the centre.
  if (vertical) return {static_cast<int>(row + 1), static_cast<int>(column), true};
  return {static_cast<int>(row), static_cast<int>(column + 1), false};
}

int fewest_steps(const Board& board) {
  const Log start = find_marked(board, 'B');
  const Log target = find_marked(board, 'E');

  const std::vector<std::array<int, 2>> unreached_row(board.size(), {kUnreached, kUnreached});
  std::vector steps(board.size(), unreached_row);
  const auto steps_to = [&steps](const Log& log) -> int& {
    return steps[static_cast<std::size_t>(log.row)][static_cast<std::size_t>(log.column)]
                [log.vertical ? 1 : 0];
  };

  std::queue<Log> frontier;
  steps_to(start) = 0;
  frontier.push(start);
  while (!frontier.empty()) {
    const Log log = frontier.front();
    frontier.pop();
    if (log == target) return steps_to(log);
    for (const Log& next : moves_from(board, log)) {
      if (steps_to(next) != kUnreached) continue;
      steps_to(next) = steps_to(log) + 1;
      frontier.push(next);
    }
  }
  return kNoWay;
}

}  // namespace

int main() {
  std::size_t size = 0;
  std::cin >> size;
  Board board(size);
  for (std::string& row : board) std::cin >> row;
  std::cout << fewest_steps(board) << '\n';
}
