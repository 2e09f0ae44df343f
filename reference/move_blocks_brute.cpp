// Cross-checks move_blocks.cpp by other means: the robot is a set of cells, every legal move is
// listed, and distances to the corner are relaxed backwards until none improves.

#include <cstddef>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace {

using Cell = std::pair<int, int>;
using Cells = std::set<Cell>;

constexpr int kInfinity = 1'000'000;

struct Move {
  int* steps_left_before;
  const int* steps_left_after;
};

Cell plus(const Cell& cell, const Cell& offset) {
  return {cell.first + offset.first, cell.second + offset.second};
}

Cells free_cells(const std::vector<std::vector<int>>& board) {
  Cells ground;
  for (std::size_t row = 0; row < board.size(); ++row) {
    for (std::size_t column = 0; column < board.size(); ++column) {
      if (board[row][column] == 0) ground.emplace(static_cast<int>(row), static_cast<int>(column));
    }
  }
  return ground;
}

// Checks only the swept cell; the caller drops results that are not on free ground.
std::vector<Cells> successors(const Cells& ground, const Cells& robot) {
  const Cell one = *robot.begin();
  const Cell other = *robot.rbegin();
  std::vector<Cells> result;
  for (const Cell& offset : {Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) {
    result.push_back({plus(one, offset), plus(other, offset)});
  }
  for (const auto& [pivot, tip] : {std::pair{one, other}, std::pair{other, one}}) {
    const Cell arm{tip.first - pivot.first, tip.second - pivot.second};
    for (const Cell& turned_arm : {Cell{arm.second, -arm.first}, Cell{-arm.second, arm.first}}) {
      if (ground.contains(plus(tip, turned_arm)))
        result.push_back({pivot, plus(pivot, turned_arm)});
    }
  }
  return result;
}

void relax_until_stable(const std::vector<Move>& moves) {
  for (bool improved = true; improved;) {
    improved = false;
    for (const Move& move : moves) {
      if (*move.steps_left_after + 1 < *move.steps_left_before) {
        *move.steps_left_before = *move.steps_left_after + 1;
        improved = true;
      }
    }
  }
}

}  // namespace

int solution(const std::vector<std::vector<int>>& board) {
  const Cells ground = free_cells(board);
  const int last = static_cast<int>(board.size()) - 1;

  std::map<Cells, int> steps_left;
  for (const Cell& cell : ground) {
    for (const Cell& neighbour : {plus(cell, {0, 1}), plus(cell, {1, 0})}) {
      if (!ground.contains(neighbour)) continue;
      const Cells robot{cell, neighbour};
      steps_left[robot] = robot.contains({last, last}) ? 0 : kInfinity;
    }
  }

  std::vector<Move> moves;
  for (auto& [robot, steps_left_before] : steps_left) {
    for (const Cells& next : successors(ground, robot)) {
      if (steps_left.contains(next)) moves.push_back({&steps_left_before, &steps_left.at(next)});
    }
  }

  relax_until_stable(moves);
  const int steps = steps_left.at(Cells{Cell{0, 0}, Cell{0, 1}});
  return steps == kInfinity ? -1 : steps;
}
