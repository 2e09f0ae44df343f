#pragma once

#include <string>
#include <utility>
#include <vector>

#include "model/gradebook.hpp"
#include "model/report.hpp"
#include "report/table.hpp"

namespace judge::report {

// What several reports share.

[[nodiscard]] Cell verdict_cell(Verdict verdict);

/// One character that tells a verdict from the others without colour.
[[nodiscard]] std::string_view mark_of(Verdict verdict);

[[nodiscard]] Row heading(const std::vector<std::string>& titles);

/// "40/100", or only the score where there is no most.
[[nodiscard]] std::string fraction(double score, double most);

/// A final line end starts no further line.
[[nodiscard]] std::vector<std::string> lines_of_text(std::string_view text);

/// The line that says what is left out, and that --verbose shows it.
[[nodiscard]] std::string verbose_hint(const std::string& left_out, const Painter& paint);

/// How many tests were run for all problems, and how many results were reused.
[[nodiscard]] std::pair<std::size_t, std::size_t> count_runs(const Gradebook& book);

/// The line with the problem's name and limits.
[[nodiscard]] std::string format_title(const Report& report, const Painter& paint);

}  // namespace judge::report
