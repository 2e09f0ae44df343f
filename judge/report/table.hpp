#pragma once

// Colours, tables, and the cells and lines that several reports share.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/findings.hpp"
#include "model/gradebook.hpp"

namespace judge::report {

enum class Style { kPlain, kBold, kDim, kGood, kBad, kWarning };

/// In colour if standard output is a terminal, unless NO_COLOR is set.
[[nodiscard]] std::string paint(Style style, std::string_view text);

/// Whether `descriptor` is a terminal that can move its cursor.
[[nodiscard]] bool is_smart_terminal(int descriptor);

/// The start of printable `text` that fits into so many terminal columns.
[[nodiscard]] std::string_view fit(std::string_view text, std::size_t columns);

struct Cell {
  std::string text;  // printable, on one line
  Style style = Style::kPlain;
};

using Row = std::vector<Cell>;

/// `alignment` has an 'l' or an 'r' for each column.
[[nodiscard]] std::string format_table(const std::vector<Row>& rows, std::string_view alignment,
                                       std::string_view indent);

[[nodiscard]] Cell verdict_cell(Verdict verdict);
[[nodiscard]] Cell status_cell(const CheckReport& check);

/// "WA (wrong answer)".
[[nodiscard]] std::string describe(Verdict verdict);

[[nodiscard]] Row heading(const std::vector<std::string>& titles);

/// "40/100", or only the score where there is no most.
[[nodiscard]] std::string fraction(double score, double most);

/// A final line end starts no further line.
[[nodiscard]] std::vector<std::string> lines_of_text(std::string_view text);

/// The title, and whether the text is empty or only a part.
[[nodiscard]] std::string excerpt_title(std::string_view title, const Excerpt& excerpt,
                                        bool is_cut = false);

/// The line that says what is left out, and that --verbose shows it.
[[nodiscard]] std::string verbose_hint(const std::string& left_out);

/// How many tests were run for all problems, and how many results were reused.
[[nodiscard]] std::pair<std::size_t, std::size_t> count_runs(const Gradebook& book);

/// What the problem could do for those who fail only by their prompts; empty if nobody does.
[[nodiscard]] std::string advice_on_labels(const Gradebook& book);

/// The line with the problem's name and limits.
[[nodiscard]] std::string format_title(const Report& report);

}  // namespace judge::report
