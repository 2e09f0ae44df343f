// Exits 0 if standard input is a move-logs test, byte for byte; otherwise says why and exits 1.

#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "../common/grid.hpp"
#include "rules.hpp"

namespace testdata::move_logs {
namespace {

void require(bool condition, const std::string& reason) {
  if (!condition) throw std::runtime_error(reason);
}

std::string read_line(const std::string& name) {
  std::string line;
  require(static_cast<bool>(std::getline(std::cin, line)), name + " is missing");
  require(!std::cin.eof(), name + " does not end with a newline");
  return line;
}

int read_size() {
  const std::string line = read_line("the line with N");
  // Comparing text refuses signs, blanks and leading zeros as well.
  for (int size = kMinSize; size <= kMaxSize; ++size) {
    if (line == std::to_string(size)) return size;
  }
  throw std::runtime_error("the first line must be an integer from " + std::to_string(kMinSize) +
                           " to " + std::to_string(kMaxSize));
}

Board read_board(int size) {
  const std::string symbols{kFree, kWall, kStart, kTarget};
  Board board(size, kFree);
  for (int row = 0; row < size; ++row) {
    const std::string name = "row " + std::to_string(row + 1);
    const std::string line = read_line(name);
    require(line.find_first_not_of(symbols) == std::string::npos,
            name + " has a character other than 0, 1, B and E");
    require(std::ssize(line) == size, name + " does not have N characters");
    int column = 0;
    for (const char symbol : line) board[{row, column++}] = symbol;
  }
  require(std::cin.peek() == std::char_traits<char>::eof(), "there is text after the last row");
  return board;
}

void require_one_line_of(const Board& board, char mark) {
  const std::vector<Cell> cells = board.find_all(mark);
  const std::string name(1, mark);
  require(std::ssize(cells) == Log::kLength, "there must be exactly three " + name);
  const auto runs_along = [&cells](Cell direction) {
    return cells[1] == cells[0] + direction && cells[2] == cells[1] + direction;
  };
  require(runs_along({0, 1}) || runs_along({1, 0}),
          "the three " + name + " must be consecutive cells of one row or column");
}

void validate() {
  const Board board = read_board(read_size());
  require_one_line_of(board, kStart);
  require_one_line_of(board, kTarget);
}

}  // namespace
}  // namespace testdata::move_logs

int main() {
  try {
    testdata::move_logs::validate();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
