// Cross-checks move_logs.cpp by other means: the log is a set of cells, every legal move is
// listed, and the list is relaxed until no distance improves.

#include <algorithm>
#include <iostream>
#include <iterator>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace {

using Cell = std::pair<int, int>;
using Cells = std::set<Cell>;

constexpr int kInfinity = 1'000'000;

struct Move {
  const int* steps_before;
  int* steps_after;
};

Cells shifted(const Cells& cells, int down, int right) {
  Cells result;
  for (const auto& [row, column] : cells) result.emplace(row + down, column + right);
  return result;
}

bool contains_all(const Cells& ground, const Cells& cells) {
  return std::all_of(cells.begin(), cells.end(),
                     [&ground](const Cell& cell) { return ground.contains(cell); });
}

std::vector<Cells> successors(const Cells& ground, const Cells& log) {
  std::vector<Cells> result{shifted(log, -1, 0), shifted(log, 1, 0), shifted(log, 0, -1),
                            shifted(log, 0, 1)};
  const auto [centre_row, centre_column] = *std::next(log.begin());
  Cells turned;
  for (const auto& [row, column] : log) {
    turned.emplace(centre_row + (column - centre_column), centre_column - (row - centre_row));
  }
  // Dragging the turned log along the present one covers the square around the centre.
  bool has_room = true;
  for (const auto& [row, column] : log) {
    has_room &= contains_all(ground, shifted(turned, row - centre_row, column - centre_column));
  }
  if (has_room) result.push_back(turned);
  return result;
}

void relax_until_stable(const std::vector<Move>& moves) {
  for (bool improved = true; improved;) {
    improved = false;
    for (const Move& move : moves) {
      if (*move.steps_before + 1 < *move.steps_after) {
        *move.steps_after = *move.steps_before + 1;
        improved = true;
      }
    }
  }
}

int fewest_steps(const Cells& ground, const Cells& start, const Cells& target) {
  const std::vector<Cells> shapes{{{0, 0}, {0, 1}, {0, 2}}, {{0, 0}, {1, 0}, {2, 0}}};
  std::map<Cells, int> steps;
  for (const auto& [row, column] : ground) {
    for (const Cells& shape : shapes) {
      const Cells log = shifted(shape, row, column);
      if (contains_all(ground, log)) steps[log] = kInfinity;
    }
  }

  std::vector<Move> moves;
  for (const auto& [log, steps_before] : steps) {
    for (const Cells& next : successors(ground, log)) {
      if (steps.contains(next)) moves.push_back({&steps_before, &steps.at(next)});
    }
  }

  steps.at(start) = 0;
  relax_until_stable(moves);
  return steps.at(target) == kInfinity ? 0 : steps.at(target);
}

}  // namespace

int main() {
  int size = 0;
  std::cin >> size;
  Cells ground;
  Cells start;
  Cells target;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      char symbol = 0;
      std::cin >> symbol;
      if (symbol != '1') ground.emplace(row, column);
      if (symbol == 'B') start.emplace(row, column);
      if (symbol == 'E') target.emplace(row, column);
    }
  }
  std::cout << fewest_steps(ground, start, target) << '\n';
}
