#pragma once

// Moodle's grading worksheet is in the teacher's language, but has the same shape in all.

#include <optional>
#include <string>
#include <vector>

#include "classroom/csv_rows.hpp"
#include "classroom/headings.hpp"

namespace judge::classroom {

/// How to read a roster's rows.
struct RosterShape {
  std::vector<Column> columns;
  std::size_t first_row = 0;  // of the students; any headings are just above it
};

/// Recognises a worksheet by a word and a number in each student's row, such as "Participant 31".
[[nodiscard]] std::optional<RosterShape> find_worksheet(const std::vector<CsvRow>& rows);

/// Whether a status such as "Submitted for grading - 2 days late - Graded" has a span of time.
[[nodiscard]] bool is_past_due(const std::string& status);

}  // namespace judge::classroom
