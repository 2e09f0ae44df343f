#pragma once

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "grid.hpp"
#include "random.hpp"

namespace testdata {

// Square rooms just big enough to turn in, joined as a depth-first tree for long corridors.
inline Board make_maze(int size, int piece_length, Random& random) {
  const int pitch = piece_length + 1;
  const int rooms_per_side = (size + 1) / pitch;
  Board board(size, kWall);
  // The last rooms take up what is left over, so that the maze reaches every edge.
  const auto extent = [&](int first_room, int last_room) {
    const int end = last_room == rooms_per_side - 1 ? size : last_room * pitch + piece_length;
    return end - first_room * pitch;
  };
  const auto join = [&](Cell one, Cell other) {
    const auto [top, bottom] = std::minmax(one.row, other.row);
    const auto [left, right] = std::minmax(one.column, other.column);
    paint(board, {{top * pitch, left * pitch}, extent(top, bottom), extent(left, right)}, kFree);
  };

  std::vector<Cell> trail{{0, 0}};
  join(trail.back(), trail.back());
  while (!trail.empty()) {
    std::vector<Cell> unopened;
    for (const Cell direction : kDirections) {
      const Cell room = trail.back() + direction;
      const Cell room_end{room.row * pitch + piece_length - 1,
                          room.column * pitch + piece_length - 1};
      if (board.contains(room_end) && board[room_end] == kWall) unopened.push_back(room);
    }
    if (unopened.empty()) {
      trail.pop_back();
    } else {
      const Cell room = random.pick(unopened);
      join(trail.back(), room);
      trail.push_back(room);
    }
  }
  return board;
}

// Lanes one cell wide, with a door near alternate ends that the piece must pass sideways.
inline Board make_lanes(int size, int piece_length, bool vertical, Random& random) {
  Board board(size, kFree);
  for (int wall = 1; wall < size - 1; wall += 2) {
    const int margin = random.below(size / 10 + 1);
    const int door = wall % 4 == 1 ? size - piece_length - margin : margin;
    if (vertical) {
      paint(board, {{0, wall}, size, 1}, kWall);
      paint(board, {{door, wall}, piece_length, 1}, kFree);
    } else {
      paint(board, {{wall, 0}, 1, size}, kWall);
      paint(board, {{wall, door}, 1, piece_length}, kFree);
    }
  }
  return board;
}

inline Board make_terrain(const std::string& name, int size, int piece_length, Random& random) {
  if (name == "open") return {size, kFree};
  if (name == "maze") return make_maze(size, piece_length, random);
  if (name == "rows") return make_lanes(size, piece_length, false, random);
  if (name == "columns") return make_lanes(size, piece_length, true, random);
  throw std::invalid_argument("the terrain must be open, maze, rows or columns, not " + name);
}

inline std::vector<Cell> sample_free_cells(const Board& board, int percent, Random& random) {
  std::vector<Cell> cells = board.find_all(kFree);
  random.shuffle(cells);
  cells.resize(cells.size() * static_cast<std::size_t>(percent) / 100);
  return cells;
}

}  // namespace testdata
