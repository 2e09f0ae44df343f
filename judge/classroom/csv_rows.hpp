#pragma once

#include <string>
#include <vector>

namespace judge::classroom {

struct CsvRow {
  std::size_t line = 0;            // on which it ends
  std::vector<std::string> cells;  // trimmed, each on one line
};

/// The rows that are not empty. The delimiter is that of a "sep=" line, or else the comma,
/// semicolon, tab or bar that the most rows have. Throws InputError for a quote that is not closed.
[[nodiscard]] std::vector<CsvRow> read_csv_rows(const std::string& text,
                                                const std::string& file_name);

}  // namespace judge::classroom
