#pragma once

#include "../common/grid.hpp"
#include "../common/search.hpp"

namespace testdata::move_logs {

inline constexpr int kMinSize = 4;
inline constexpr int kMaxSize = 50;
inline constexpr char kStart = 'B';
inline constexpr char kTarget = 'E';

struct Log {
  static constexpr int kLength = 3;

  template <typename Visit>
  static void for_each_turn(const Board& board, Position log, Visit visit) {
    const Cell square = log.first + (log.vertical ? Cell{0, -1} : Cell{-1, 0});
    if (!is_clear(board, {square, kLength, kLength})) return;
    visit({square + (log.vertical ? Cell{1, 0} : Cell{0, 1}), !log.vertical});
  }
};

}  // namespace testdata::move_logs
