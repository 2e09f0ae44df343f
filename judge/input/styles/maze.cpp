// Grids with one long winding way, very many ways, or very many regions.

#include "input/arithmetic.hpp"
#include "input/styles/styles.hpp"

namespace judge::input {

std::vector<Int> maze_row(const RowRequest& request) {
  if (request.width == 0) return {};
  const IntRange& limits = request.limits;
  const auto width = static_cast<Int>(request.width);
  // Either end of the range may be the wall.
  const bool is_turned = request.variant % 2 == 1;
  std::vector<Int> cells(request.count);
  for (Int cell = 0; cell < std::ssize(cells); ++cell) {
    const Int row = cell / width;
    const Int column = cell % width;
    const bool is_wall = row % 2 == 1 && column != (row % 4 == 1 ? width - 1 : 0);
    const Int winding = row * width + (row % 2 == 0 ? column : width - 1 - column);
    const Int between_walls = row * width + (row % 4 == 2 ? width - 1 - column : column);
    // The last cell is walled in, so that a search for it must try every way.
    const bool guards_end = cell + 2 == std::ssize(cells) || cell + width + 1 == std::ssize(cells);
    const Wide top = limits.width();
    const std::array<Wide, 5> heights =
        top > 4 ? std::array<Wide, 5>{is_wall ? 0 : between_walls + 1, row + column, winding,
                                      is_wall ? top : 0, (row + column) % 2 * top}
                : std::array<Wide, 5>{
                      is_wall ? top : 0, guards_end ? top : 0, row % 2 * (column % 2) * top,
                      column % 2 * (row % 8 == 0 ? 0 : top), (row + column) % 2 * top};
    const Wide height = heights.at(request.variant / 2 % 5);
    cells[cell] = clamp_to(is_turned ? limits.most - height : limits.least + height, limits.least,
                           limits.most);
  }
  return cells;
}

}  // namespace judge::input
