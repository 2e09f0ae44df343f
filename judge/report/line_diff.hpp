#pragma once

#include <string>
#include <vector>

#include "model/report.hpp"

namespace judge::report {

/// Printable, with LF for CRLF and no line end after the last line.
[[nodiscard]] std::string shown_text(std::string_view text);

/// The lines of that; none for an empty text.
[[nodiscard]] std::vector<std::string> shown_lines(std::string_view text);

/// How to set the shown lines of two excerpts side by side, as a letter for each row: '=' a line
/// of each that agree, 'x' that differ, '-' a line of the answer alone, '+' of the output alone.
/// Spacing counts only if nothing else differs.
[[nodiscard]] std::string align_lines(const Excerpt& answer, const Excerpt& output);

}  // namespace judge::report
