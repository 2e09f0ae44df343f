#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::report {

enum class Style { kPlain, kBold, kDim, kGood, kBad, kWarning };

/// Adds terminal colours, or nothing.
struct Painter {
  bool use_colour = false;

  [[nodiscard]] std::string operator()(Style style, std::string_view text) const;
};

/// Whether `descriptor` is a terminal that can move its cursor.
[[nodiscard]] bool is_smart_terminal(int descriptor);

/// Colours on a terminal, unless NO_COLOR is set.
[[nodiscard]] Painter painter_for(int descriptor);

/// The start of printable `text` that fits into so many terminal columns.
[[nodiscard]] std::string_view fit(std::string_view text, std::size_t columns);

struct Cell {
  std::string text;  // printable, on one line
  Style style = Style::kPlain;
};

using Row = std::vector<Cell>;

/// `alignment` has an 'l' or an 'r' for each column.
[[nodiscard]] std::string format_table(const std::vector<Row>& rows, std::string_view alignment,
                                       std::string_view indent, const Painter& paint);

}  // namespace judge::report
