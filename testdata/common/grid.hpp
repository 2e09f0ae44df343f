#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace testdata {

struct Cell {
  int row;
  int column;

  bool operator==(const Cell&) const = default;
  Cell operator+(Cell offset) const { return {row + offset.row, column + offset.column}; }
};

inline constexpr std::array<Cell, 4> kDirections{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

template <typename Value>
class Grid {
 public:
  Grid(int size, Value fill) : size_(size), values_(static_cast<std::size_t>(size * size), fill) {}

  int size() const { return size_; }

  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < size_ && cell.column >= 0 && cell.column < size_;
  }

  Value& operator[](Cell cell) { return values_[index(cell)]; }
  const Value& operator[](Cell cell) const { return values_[index(cell)]; }

  // The cells that hold `value`, in reading order.
  std::vector<Cell> find_all(Value value) const {
    std::vector<Cell> cells;
    for (int row = 0; row < size_; ++row) {
      for (int column = 0; column < size_; ++column) {
        if ((*this)[{row, column}] == value) cells.push_back({row, column});
      }
    }
    return cells;
  }

 private:
  std::size_t index(Cell cell) const {
    const int position = cell.row * size_ + cell.column;
    return static_cast<std::size_t>(position);
  }

  int size_;
  std::vector<Value> values_;
};

// Each cell holds the character that stands for it in a test input.
using Board = Grid<char>;

inline constexpr char kFree = '0';
inline constexpr char kWall = '1';

struct Rectangle {
  Cell top_left;
  int height;
  int width;
};

inline bool is_clear(const Board& board, const Rectangle& area) {
  for (int row = 0; row < area.height; ++row) {
    for (int column = 0; column < area.width; ++column) {
      const Cell cell = area.top_left + Cell{row, column};
      if (!board.contains(cell) || board[cell] == kWall) return false;
    }
  }
  return true;
}

// Ignores the part of `area` that is off the board.
inline void paint(Board& board, const Rectangle& area, char symbol) {
  for (int row = 0; row < area.height; ++row) {
    for (int column = 0; column < area.width; ++column) {
      const Cell cell = area.top_left + Cell{row, column};
      if (board.contains(cell)) board[cell] = symbol;
    }
  }
}

}  // namespace testdata
